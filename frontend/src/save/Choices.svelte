<script lang="ts">
  import File from "@lucide/svelte/icons/file-text";
  import Folder from "@lucide/svelte/icons/folder-open";
  import Globe from "@lucide/svelte/icons/globe";
  import X from "@lucide/svelte/icons/x";
  import type { Schema } from "../api/client";
  import { shortAddress, t } from "../i18n/index.svelte";
  import type { Choice } from "./choice.svelte";
  import SectionTree from "./SectionTree.svelte";

  let { choice, preview }: { choice: Choice; preview?: Schema<"Preview"> } = $props();
  const form = $derived(choice.form);

  const count = (pages = 0) =>
    pages ? t(preview?.listed && preview.complete ? "aboutPages" : "atLeastPages", { count: pages }) : "";
  const sectionHint = $derived.by(() => {
    if (choice.sectionIsSite) return t("scopeSectionIsSite");
    const pages = count(choice.sectionPages);
    return pages ? t("pagesInFolder", { pages, folder: shortAddress(choice.folder ?? "") }) : t("scopeSectionHint");
  });
  const scopes = $derived([
    { value: "page", icon: File, label: t("scopePage"), hint: t("scopePageHint") },
    { value: "path", icon: Folder, label: t("scopeSection"), hint: sectionHint },
    { value: "site", icon: Globe, label: t("scopeSite"), hint: count(preview?.site.pages) || t("scopeSiteHint") },
  ] as const);

  // Sections that are known only from the start page's links would mislead.
  const showsTree = $derived(preview?.listed || Object.keys(form.sections ?? {}).length > 0);
  const patternKinds = [
    ["include", "onlyMatching"],
    ["exclude", "alsoLeftOut"],
  ] as const;
</script>

<div class="scopes" role="radiogroup" aria-label={t("howMuch")}>
  {#each scopes as { value, icon: Icon, label, hint } (value)}
    <label class="option">
      <input
        type="radio"
        name="scope"
        {value}
        disabled={choice.sectionIsSite && value === "path"}
        checked={choice.scope === value}
        onchange={() => (form.scope = value)}
      />
      <Icon size={18} />
      <span class="grow"><strong>{label}</strong> <span class="muted small">{hint}</span></span>
    </label>
  {/each}
</div>
{#if showsTree && choice.root?.sections?.length}
  <SectionTree root={choice.root} bind:ticks={() => choice.ticks, (ticks) => (form.sections = ticks)} />
{/if}
{#each patternKinds as [kind, label] (kind)}
  {#if form[kind]?.length}
    <div class="row wrap" role="group" aria-label={t(label)}>
      <span class="muted">{t(label)}</span>
      {#each form[kind] as pattern, index (index)}
        <button class="chip" aria-label={t("dropRule", { pattern })} onclick={() => form[kind]?.splice(index, 1)}>
          <span dir="auto" class="clip">{pattern}</span><X size={13} />
        </button>
      {/each}
    </div>
  {/if}
{/each}

<style>
  .scopes {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(170px, 1fr));
    gap: 10px;
    overflow-wrap: anywhere;
  }
  .option:has(:disabled) {
    opacity: 0.55;
    pointer-events: none;
  }
</style>
