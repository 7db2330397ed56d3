<script lang="ts">
  import FolderInput from "@lucide/svelte/icons/folder-input";
  import type { Site } from "../api/client";
  import { locale, size, t } from "../i18n/index.svelte";
  import NewSite from "../save/NewSite.svelte";
  import { app } from "../shell/app.svelte";
  import { dialogs } from "../shell/dialogs.svelte";
  import Select from "../ui/Select.svelte";
  import Card from "./Card.svelte";
  import RemovedButton from "./RemovedButton.svelte";
  import Welcome from "./Welcome.svelte";

  // A site that is being saved goes by when it was added, so that cards don't swap places as pages arrive.
  const dateOf = (site: Site) => Date.parse(site.progress && !site.updating ? site.createdAt : site.updatedAt);
  const orders = {
    date: (a: Site, b: Site) => Number(!a.progress) - Number(!b.progress) || dateOf(b) - dateOf(a),
    name: (a: Site, b: Site) => a.title.localeCompare(b.title, locale(), { numeric: true }),
    size: (a: Site, b: Site) => b.bytes - a.bytes,
  };
  const sites = $derived([...app.sites].sort(orders[app.settings.sort]));
  const bytes = $derived(sites.reduce((sum, site) => sum + site.bytes, 0));
</script>

{#if sites.length === 0}
  <Welcome />
{:else}
  <div class="page">
    <div class="new"><NewSite /></div>
    <div class="heading row wrap">
      <h1>{t("library")}</h1>
      <p class="muted total">{t("siteCount", { count: sites.length })} · {size(bytes)}</p>
      <button class="button quiet" onclick={() => (dialogs.open = { kind: "import" })}>
        <FolderInput size={16} />{t("importEllipsis")}
      </button>
      <Select
        aria-label={t("sortBy")}
        choices={[
          ["date", t("sortDate")],
          ["name", t("sortName")],
          ["size", t("sortSize")],
        ]}
        bind:value={() => app.settings.sort, (sort) => app.change({ sort })}
      />
    </div>
    <ul>
      {#each sites as site (site.id)}<Card {site} />{/each}
    </ul>
    <RemovedButton />
  </div>
{/if}

<style>
  .new {
    max-width: 720px;
    margin: 8px auto 36px;
  }
  .heading {
    gap: 12px;
    align-items: baseline;
    margin-bottom: 16px;
  }
  .heading > :global(:is(button, select)) {
    align-self: center;
  }
  .total {
    flex: 1 0 auto;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(248px, 1fr));
    gap: 22px;
  }
</style>
