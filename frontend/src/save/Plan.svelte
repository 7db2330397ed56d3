<script lang="ts">
  import Download from "@lucide/svelte/icons/download";
  import File from "@lucide/svelte/icons/file-text";
  import Folder from "@lucide/svelte/icons/folder-open";
  import Globe from "@lucide/svelte/icons/globe";
  import SlidersHorizontal from "@lucide/svelte/icons/sliders-horizontal";
  import { Action } from "../api/action.svelte";
  import { api, call, type Schema } from "../api/client";
  import { duration, shortAddress, size, t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { router } from "../shell/router.svelte";
  import { href } from "../shell/routes";
  import Notice from "../ui/Notice.svelte";
  import MoreOptions from "./MoreOptions.svelte";
  import { Look } from "./preview.svelte";
  import { findSection, selection, type Ticks } from "./sections";
  import SectionTree from "./SectionTree.svelte";
  import SignInDialog from "./SignInDialog.svelte";
  import SiteHeading from "./SiteHeading.svelte";

  let { address, oncancel }: { address: string; oncancel: () => void } = $props();

  const look = new Look(() => address);
  const saving = new Action();
  let chosenScope = $state<"page" | "path" | "site">();
  let ticks = $state.raw<Ticks>({});
  let options = $state<Schema<"Options">>({ pace: app.settings.pace, leaveOut: [] });
  let credentials = $state.raw<Schema<"Credentials">>();
  let showsMore = $state(false);
  let signingIn = $state(false);

  const preview = $derived(look.preview);
  const existing = $derived(app.sites.find((site) => site.pages > 0 && site.startUrl === preview?.url));
  const atTop = $derived(preview?.folder === "/"); // where a section is the whole site
  const scope = $derived(atTop && chosenScope !== "page" ? "site" : (chosenScope ?? "path"));
  const root = $derived(
    preview && scope !== "page" ? findSection(preview.site, scope === "site" ? "/" : preview.folder) : undefined,
  );
  const chosen = $derived(root && selection(root, ticks));
  const nothingTicked = $derived(chosen?.pages === 0 && Object.keys(ticks).length > 0);
  const unusable = $derived(/^address_(?!refused)/.test(look.failure?.code ?? ""));
  const wantsSignIn = $derived(["sign_in_needed", "forbidden", "bot_check"].includes(look.failure?.code ?? ""));

  const count = (pages = 0) =>
    pages ? t(preview?.listed && preview.complete ? "aboutPages" : "atLeastPages", { count: pages }) : "";
  const scopes = $derived([
    { value: "page", icon: File, label: t("scopePage"), hint: t("scopePageHint") },
    {
      value: "path",
      icon: Folder,
      label: t("scopeSection"),
      hint: atTop ? t("scopeSectionIsSite") : count(preview?.folderPages) || t("scopeSectionHint"),
    },
    { value: "site", icon: Globe, label: t("scopeSite"), hint: count(preview?.site.pages) || t("scopeSiteHint") },
  ] as const);

  const estimate = $derived.by(() => {
    if (nothingTicked) return t("tickSomething");
    if (!preview?.allowed || !preview.bytesPerPage) return "";
    if (scope !== "page" && !preview.listed) return preview.done ? t("sizeUnknown") : "";
    const pages = Math.min(
      scope === "page" ? 1 : (chosen?.pages ?? preview.folderPages) || 1,
      options.maxPages || Infinity,
    );
    const seconds = pages * Math.max(preview.secondsPerPage, options.pace === "gentle" ? 1 : 0);
    return t("estimate", { size: size(pages * preview.bytesPerPage), time: duration(seconds) });
  });

  export const save = () =>
    saving.run(async () => {
      if (nothingTicked || unusable) return;
      const maxPages = options.maxPages ?? undefined; // an emptied number field gives null
      const body = {
        address,
        ...credentials,
        options: { ...options, maxPages, scope, include: chosen?.include, exclude: chosen?.exclude },
      };
      const site = await call(api.POST("/api/sites", { body }));
      app.adopt(site);
      router.go({ screen: "site", site: site.id });
    });
</script>

{#if unusable}
  <Notice tone="danger" message={look.failure?.text ?? ""} />
{:else}
  <section class="panel stack" aria-label={t("beforeSaving")}>
    <SiteHeading {preview} name={shortAddress(address)} failed={Boolean(look.failure)} />
    {#if look.failure && !credentials}
      <Notice tone={wantsSignIn ? "caution" : "danger"} message={look.failure.text}>
        {#if wantsSignIn}<button class="button" onclick={() => (signingIn = true)}>{t("signInEllipsis")}</button>{/if}
      </Notice>
    {:else if preview && !preview.allowed}
      <Notice tone="caution" message={t("ownerForbids")} />
    {/if}
    {#if existing}
      <Notice message={t("alreadySaved")}>
        <a class="button" href={href({ screen: "site", site: existing.id })}>{t("show")}</a>
      </Notice>
    {/if}
    {#if credentials}<Notice tone="good" message={t("willUseSignIn")} />{/if}
    <div class="scopes" role="radiogroup" aria-label={t("howMuch")}>
      {#each scopes as { value, icon: Icon, label, hint } (value)}
        <label class="option">
          <input
            type="radio"
            name="scope"
            {value}
            disabled={atTop && value === "path"}
            checked={scope === value}
            onchange={() => (chosenScope = value)}
          />
          <Icon size={18} />
          <span><strong>{label}</strong> <span class="muted small">{hint}</span></span>
        </label>
      {/each}
    </div>
    <!-- Sections that are known only from the start page's links would mislead. -->
    {#if preview?.listed && root?.sections?.length}<SectionTree {root} bind:ticks />{/if}
    {#if showsMore}<MoreOptions bind:options onsignin={() => (signingIn = true)} />{/if}
    {#if saving.error}<Notice tone="danger" message={saving.error} />{/if}
    <div class="foot row">
      <button class="button quiet more" aria-expanded={showsMore} onclick={() => (showsMore = !showsMore)}>
        <SlidersHorizontal size={16} />{t(showsMore ? "fewerOptions" : "moreOptions")}
      </button>
      <p class="grow muted small estimate">{estimate}</p>
      <button class="button large quiet" onclick={oncancel}>{t("cancel")}</button>
      <button class="button large primary" aria-disabled={saving.busy || nothingTicked} onclick={save}>
        <Download size={17} />{t("save")}
      </button>
    </div>
  </section>
{/if}

{#if signingIn}
  <SignInDialog {address} onsignedin={(given) => (credentials = given)} onclose={() => (signingIn = false)} />
{/if}

<style>
  .scopes {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: 10px;
  }
  .option:has(:disabled) {
    opacity: 0.55;
    pointer-events: none;
  }
  .foot {
    position: sticky;
    bottom: 0;
    margin: -8px 0 -12px;
    padding: 10px 0;
    background: var(--surface);
  }
  .more {
    margin-left: -10px;
  }
  .estimate {
    padding-right: 8px;
    text-align: end;
  }
</style>
