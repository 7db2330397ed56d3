<script lang="ts">
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import type { Schema, Site } from "../api/client";
  import { list, t } from "../i18n/index.svelte";
  import { signInMayHelp } from "../save/walls";
  import Notice from "../ui/Notice.svelte";
  import { openSignIn, retry } from "./actions";
  import Census from "./Census.svelte";
  import GapGroup from "./GapGroup.svelte";
  import { inOrder, tally, worthRetrying } from "./gaps";
  import { isAtWork } from "./status";

  let { site, account }: { site: Site; account: Schema<"Account"> } = $props();
  const groups = $derived(inOrder(account));
  const counts = $derived(tally(account));
  const parts = $derived(
    (
      [
        ["tallySaved", counts.saved],
        ["tallyFailed", counts.failed],
        ["tallyQueued", counts.queued],
        ["tallyGone", counts.gone],
        ["tallySkipped", counts.skipped],
      ] as const
    ).flatMap(([key, count]) => (count > 0 ? t(key, { count }) : [])),
  );
</script>

<section class="stack">
  <div class="row wrap">
    <div class="heading">
      <h2>{t("whatIsMissing")}</h2>
      {#if site.state === "done"}<Census {account} />{/if}
      {#if groups.length > 0}<p class="muted">{t("tally", { count: counts.found, parts: list(parts) })}</p>{/if}
    </div>
    {#if worthRetrying(account) > 0}
      <button class="button" onclick={() => retry(site)}><RefreshCw size={16} />{t("tryAllAgain")}</button>
    {/if}
  </div>
  {#if site.setback}
    <Notice tone="caution" title={t("setbackTitle")} message={site.setback.text}>
      {#if signInMayHelp(site.setback.code)}
        <button class="button" onclick={() => openSignIn(site)}>{t("signInEllipsis")}</button>
      {/if}
    </Notice>
  {/if}
  {#if groups.length > 0}
    <ul class="panel">
      {#each groups as group (group.kind + group.code)}<GapGroup {site} {group} />{/each}
    </ul>
  {:else if isAtWork(site) || account.partial}
    <p class="muted">{t("nothingMissingSoFar")}</p>
  {:else if !account.census || account.census.saved >= account.census.expected}
    <Notice tone="good" message={t("nothingMissing")} />
  {/if}
</section>

<style>
  section {
    gap: 10px;
    margin-top: 10px;
  }
  .heading {
    flex: 1 1 260px;
  }
  .panel {
    padding-block: 4px;
  }
</style>
