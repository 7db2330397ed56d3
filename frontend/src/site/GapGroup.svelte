<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import type { Schema, Site } from "../api/client";
  import { plain, shortAddress, t } from "../i18n/index.svelte";
  import { signInMayHelp } from "../save/walls";
  import { carryOn, openChoices, openSignIn, retry } from "./actions";
  import GapList from "./GapList.svelte";
  import { pagesAndFiles } from "./gaps";
  import { getAnyway } from "./large";
  import { takeHeldBack } from "./versions";

  let { site, group }: { site: Site; group: Schema<"GapGroup"> } = $props();
  let open = $state(false);
  const id = $props.id();
  const address = $derived(shortAddress(group.example.url));
  const what = $derived(pagesAndFiles(group.count, group.files));
  const titles = {
    failed: "gapFailed",
    queued: "gapQueued",
    gone: "gapGone",
    skipped: "gapSkipped",
    warning: "gapWarning",
    resource: "gapResource",
    heldBack: "gapHeldBack",
  } as const;
  const title = $derived(group.kind === "failed" && group.kept === group.count ? "gapUnchecked" : titles[group.kind]);
  const byOptions = [
    "outside_section",
    "not_included",
    "excluded",
    "kind_left_out",
    "too_deep",
    "too_large",
    "limit_reached",
  ];
</script>

<li>
  <div class="row wrap">
    <div class="text" {id}>
      <h3 class={group.kind}>{t(title, { count: group.count, what })}</h3>
      <p dir="auto" class="muted small clip">{group.count > 1 ? t("suchAs", { address }) : address}</p>
      <p class="muted">{plain(group.example.reason)}</p>
    </div>
    <div class="actions row wrap">
      {#if group.code === "too_large"}
        <button
          class="button"
          aria-describedby={id}
          onclick={() => getAnyway(site, group.count > 1 ? "*" : group.example.url)}
        >
          {t(group.count > 1 ? "getAllAnyway" : "getAnyway")}
        </button>
      {/if}
      {#if byOptions.includes(group.code)}
        <button class="button" aria-describedby={id} onclick={() => openChoices(site)}>{t("changeOptions")}</button>
      {/if}
      {#if group.kind === "queued" && site.state === "done"}
        <button class="button" aria-describedby={id} onclick={() => carryOn(site)}>{t("carryOn")}</button>
      {/if}
      {#if group.kind === "failed" && signInMayHelp(group.code)}
        <button class="button" aria-describedby={id} onclick={() => openSignIn(site, group.code)}>
          {t("signInEllipsis")}
        </button>
      {/if}
      {#if group.canRetry && group.code !== "too_large"}
        <button class="button" aria-describedby={id} onclick={() => retry(site, group.code)}>
          {t("tryTheseAgain", { count: group.count })}
        </button>
      {/if}
      {#if group.kind === "heldBack"}
        <button class="button" aria-describedby={id} onclick={() => takeHeldBack(site.id, { code: group.code })}>
          {t("takeNew", { count: group.count })}
        </button>
      {/if}
      <button class="button quiet" aria-describedby={id} aria-expanded={open} onclick={() => (open = !open)}>
        {t("details")}<ChevronDown size={16} style="rotate: calc({open ? 180 : 0}deg * var(--onward))" />
      </button>
    </div>
  </div>
  {#if open}
    {#key group.count}<GapList {site} {group} />{/key}
  {/if}
</li>

<style>
  li {
    display: grid;
    gap: 10px;
    grid-template-columns: minmax(0, 1fr);
    padding: 14px 0;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  .text {
    position: relative;
    flex: 1 1 260px;
    min-width: 0;
    padding-block: 0;
    padding-inline: 20px 12px;
    overflow-wrap: anywhere;
  }
  .actions {
    padding-inline-start: 20px;
  }
  h3::before {
    content: "";
    position: absolute;
    top: 7px;
    inset-inline-start: 0;
    width: 8px;
    height: 8px;
    border-radius: 50%;
    background: var(--chart-2);
  }
  .failed::before {
    background: var(--chart-4);
  }
  :is(.skipped, .queued)::before {
    background: var(--chart-6);
  }
</style>
