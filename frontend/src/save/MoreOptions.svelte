<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Schema } from "../api/client";
  import { size, t } from "../i18n/index.svelte";
  import Select from "../ui/Select.svelte";
  import LanguageChoice from "./LanguageChoice.svelte";
  import { paces } from "./paces";

  interface Props {
    options: Schema<"Options">;
    /** The options are a saved site's, in which no size to ask at means never. */
    saved?: boolean;
    children?: Snippet;
  }
  let { options = $bindable(), saved = false, children }: Props = $props();
  const depth = $derived(options.maxDepth ?? 0);
  const askAt = $derived(options.pauseAtBytes ?? (saved ? 0 : 5e9));
  const largest = $derived(options.anySize?.includes("*") ? Infinity : (options.maxAssetMB ?? 50));
  /** A value that was set with the command is offered too. */
  const among = (usual: number[], value: number) => [...new Set([...usual, value])].sort((a, b) => a - b);
  const kinds = [
    ["pictures", "kindPictures"],
    ["media", "kindMedia"],
    ["documents", "kindDocuments"],
  ] as const;

  function limitFiles(megabytes: number) {
    options.anySize = options.anySize?.filter((address) => address !== "*");
    if (megabytes === Infinity) options.anySize = ["*"];
    else options.maxAssetMB = megabytes;
  }

  function keep(kind: (typeof kinds)[number][0], kept: boolean) {
    const others = options.leaveOut?.filter((other) => other !== kind) ?? [];
    options.leaveOut = kept ? others : [...others, kind];
  }
</script>

<div class="options" {@attach (options) => void (saved || options.scrollIntoView({ block: "nearest" }))}>
  <label class="stack tight">
    {t("pace")}<Select choices={paces()} bind:value={() => options.pace ?? "normal", (pace) => (options.pace = pace)} />
  </label>
  <label class="stack tight">
    {t("mostPages")}
    <input class="field" type="number" min="1" placeholder={t("noLimit")} bind:value={options.maxPages} />
  </label>
  <label class="stack tight">
    {t("linksAway")}
    <Select
      choices={among([0, 1, 2, 3, 5], depth).map(
        (count) => [count, count ? t("clicksAway", { count }) : t("noLimit")] as const,
      )}
      bind:value={() => depth, (count) => (options.maxDepth = count)}
    />
  </label>
  <label class="stack tight">
    {t("askAtSize")}
    <Select
      choices={among([1e8, 1e9, 5e9, 2e10, 1e11], askAt).map(
        (bytes) => [bytes, bytes ? size(bytes) : t("never")] as const,
      )}
      bind:value={() => askAt, (bytes) => (options.pauseAtBytes = bytes)}
    />
  </label>
  <label class="stack tight">
    {t("largestFile")}
    <Select
      choices={among([5, 50, 200, 1000, Infinity], largest).map(
        (megabytes) => [megabytes, megabytes === Infinity ? t("noLimit") : size(megabytes * 1e6)] as const,
      )}
      bind:value={() => largest, limitFiles}
    />
  </label>
  <label class="stack tight">
    {t("useBrowser")}
    <Select
      choices={[
        ["auto", t("whenNeeded")],
        ["always", t("always")],
        ["never", t("never")],
      ]}
      bind:value={() => options.render ?? "auto", (render) => (options.render = render)}
    />
  </label>
  <label class="stack tight">
    {t("askForLanguage")}<LanguageChoice bind:language={options.language} {saved} />
  </label>
  <label class="stack tight long">
    {t("videoQuality")}
    <Select
      choices={[
        ["none", t("videoNone")],
        ["small", t("videoSmall", { size: size(1e9) })],
        ["best", t("videoBest", { size: size(3e9) })],
      ]}
      bind:value={() => options.video ?? "small", (video) => (options.video = video)}
    />
  </label>
  <div class="wide row wrap" role="group" aria-label={t("alsoSave")}>
    <span class="muted">{t("alsoSave")}</span>
    {#each kinds as [kind, label] (kind)}
      <label class="row">
        <input type="checkbox" bind:checked={() => !options.leaveOut?.includes(kind), (kept) => keep(kind, kept)} />{t(
          label,
        )}
      </label>
    {/each}
    <label class="row"><input type="checkbox" bind:checked={options.subdomains} />{t("relatedSites")}</label>
  </div>
  {#if children}<div class="wide">{@render children()}</div>{/if}
</div>

<style>
  .options {
    container-type: inline-size;
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
    gap: 14px 10px;
    padding-top: 14px;
    scroll-margin-bottom: 96px;
    border-top: 1px solid var(--line);
  }
  label.stack {
    gap: 3px;
    color: var(--muted);
    font-size: 12.5px;
  }
  label.stack > :global(*) {
    color: var(--ink);
    font-size: 14px;
  }
  /* Two columns and their gap. */
  @container (min-width: 410px) {
    .long {
      grid-column: span 2;
    }
  }
  .wide {
    grid-column: 1 / -1;
    gap: 8px 18px;
  }
</style>
