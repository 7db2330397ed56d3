<script lang="ts">
  import { api, at, call, type Site } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { t } from "../i18n/index.svelte";
  import Notice from "../ui/Notice.svelte";
  import Spinner from "../ui/Spinner.svelte";
  import Census from "./Census.svelte";
  import GapGroup from "./GapGroup.svelte";
  import Groups from "./Groups.svelte";
  import SizeChart from "./SizeChart.svelte";
  import { isAtWork, revisionOf } from "./status";

  let { site }: { site: Site } = $props();
  const id = $derived(site.id);
  const state = $derived(site.state);
  const account = new Load((signal) => {
    void state;
    return call(api.GET("/api/sites/{site}/account", { ...at(id), signal }));
  }).follow(() => revisionOf(site), 1500);

  const kinds = ["heldBack", "failed", "warning", "gone", "resource", "skipped"];
  const groups = $derived(
    [...(account.value?.groups ?? [])].sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind)),
  );
</script>

{#if account.error}
  <Notice tone="danger" message={account.error} />
{:else if !account.value}
  <Spinner label={t("loading")} />
{:else if site.pages === 0}
  <p class="muted">{t("nothingSavedYet")}</p>
{:else}
  {#if site.state === "done"}<Census account={account.value} />{/if}
  <SizeChart sizes={account.value.sizes} />
  {#if site.state !== "done" && !site.updating}<Groups {site} />{/if}
  <section class="stack">
    <h2>{t("whatIsMissing")}</h2>
    {#if account.value.partial && site.state === "done"}<Notice message={account.value.partial.text} />{/if}
    {#if groups.length > 0}
      <ul class="panel">
        {#each groups as group (group.kind + group.code)}<GapGroup {site} {group} />{/each}
      </ul>
    {:else if site.state === "done" && !account.value.partial}
      <Notice tone="good" message={t("nothingMissing")} />
    {:else}
      <p class="muted">
        {t(isAtWork(site) ? "nothingMissingSoFar" : "notReached", { count: account.value.counts.queued })}
      </p>
    {/if}
  </section>
  {#if site.state === "done"}<Groups {site} />{/if}
{/if}

<style>
  section {
    gap: 10px;
    margin-top: 10px;
  }
  .panel {
    padding-block: 4px;
  }
</style>
