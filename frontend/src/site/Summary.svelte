<script lang="ts">
  import { api, at, call, type Site } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { t } from "../i18n/index.svelte";
  import Notice from "../ui/Notice.svelte";
  import Spinner from "../ui/Spinner.svelte";
  import Groups from "./Groups.svelte";
  import LastUpdate from "./LastUpdate.svelte";
  import Missing from "./Missing.svelte";
  import SizeChart from "./SizeChart.svelte";
  import { revisionOf } from "./status";

  let { site }: { site: Site } = $props();
  const id = $derived(site.id);
  const state = $derived(site.state);
  const account = new Load((signal) => {
    void state;
    return call(api.GET("/api/sites/{site}/account", { ...at(id), signal }));
  }).follow(() => revisionOf(site), 1500);
</script>

{#if account.error}
  <Notice tone="danger" message={account.error} />
{:else if !account.value}
  <Spinner label={t("loading")} />
{:else if site.pages === 0}
  <p class="muted">{t("nothingSavedYet")}</p>
{:else}
  <LastUpdate {site} />
  <SizeChart sizes={account.value.sizes} />
  {#if site.state !== "done" && !site.updating}<Groups {site} />{/if}
  <Missing {site} account={account.value} />
  {#if site.state === "done"}<Groups {site} />{/if}
{/if}
