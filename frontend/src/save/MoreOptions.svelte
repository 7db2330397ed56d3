<script lang="ts">
  import type { Schema } from "../api/client";
  import { size, t } from "../i18n/index.svelte";
  import Select from "../ui/Select.svelte";
  import { paces } from "./paces";

  let { options = $bindable(), onsignin }: { options: Schema<"Options">; onsignin: () => void } = $props();
  const kinds = [
    ["pictures", "kindPictures"],
    ["media", "kindMedia"],
    ["documents", "kindDocuments"],
  ] as const;

  function keep(kind: (typeof kinds)[number][0], kept: boolean) {
    const others = options.leaveOut?.filter((other) => other !== kind) ?? [];
    options.leaveOut = kept ? others : [...others, kind];
  }
</script>

<div class="options" {@attach (options) => options.scrollIntoView({ block: "nearest" })}>
  <label class="stack tight">{t("pace")}<Select choices={paces()} bind:value={options.pace} /></label>
  <label class="stack tight">
    {t("mostPages")}
    <input class="field" type="number" min="1" placeholder={t("noLimit")} bind:value={options.maxPages} />
  </label>
  <label class="stack tight">
    {t("linksAway")}
    <Select
      choices={[[0, t("noLimit")], ...[1, 2, 3, 5].map((count) => [count, t("clicksAway", { count })] as const)]}
      bind:value={() => options.maxDepth ?? 0, (depth) => (options.maxDepth = depth)}
    />
  </label>
  <label class="stack tight">
    {t("askAtSize")}
    <Select
      choices={[1e8, 1e9, 5e9, 2e10, 1e11].map((bytes) => [bytes, size(bytes)] as const)}
      bind:value={() => options.pauseAtBytes ?? 5e9, (bytes) => (options.pauseAtBytes = bytes)}
    />
  </label>
  <label class="stack tight">
    {t("largestFile")}
    <Select
      choices={[5, 50, 200, 1000].map((megabytes) => [megabytes, size(megabytes * 1e6)] as const)}
      bind:value={() => options.maxAssetMB ?? 50, (megabytes) => (options.maxAssetMB = megabytes)}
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
  <div class="wide"><button class="button" onclick={onsignin}>{t("needsSignIn")}</button></div>
</div>

<style>
  .options {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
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
  .wide {
    grid-column: 1 / -1;
    gap: 8px 18px;
  }
</style>
