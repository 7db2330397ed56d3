<script lang="ts">
  import type { Schema } from "../api/client";
  import { number, t } from "../i18n/index.svelte";
  import Select from "../ui/Select.svelte";
  import { noFilters } from "./filters";
  import type { Searching } from "./searching.svelte";

  let { search }: { search: Searching } = $props();
  const results = $derived(search.first.value);
  const filters = $derived(search.filters);
  const isSet = $derived(Object.values(filters).some(Boolean));

  /** What is chosen stays on offer, though no page may have it any more. */
  function choices(all: string, found: Schema<"Choice">[] = [], chosen: string) {
    const labels: [string, string][] = [["", all]];
    if (chosen) labels.push([chosen, chosen]);
    for (const { name, pages } of found) if (name && name !== chosen) labels.push([name, `${name} (${number(pages)})`]);
    return labels;
  }
  const authors = $derived(choices(t("anyAuthor"), results?.authors, filters.author));
  const tags = $derived(choices(t("anyTag"), results?.tags, filters.tag));
  const orders = $derived([
    ["", t("bestFirst")],
    ["newest", t("newestFirst")],
    ["oldest", t("oldestFirst")],
  ] as const);
</script>

{#if isSet || results?.authors || results?.tags || results?.dated}
  <div class="filters row small" role="group" aria-label={t("searchFilters")}>
    {#if authors.length > 1}<Select aria-label={t("filterAuthor")} choices={authors} bind:value={filters.author} />{/if}
    {#if tags.length > 1}<Select aria-label={t("filterTag")} choices={tags} bind:value={filters.tag} />{/if}
    {#if results?.dated || filters.after || filters.before || filters.sort}
      <Select aria-label={t("sortResults")} choices={orders} bind:value={filters.sort} />
      <div class="row">
        <input class="field" type="date" aria-label={t("filterFrom")} bind:value={filters.after} />
        <span class="muted" aria-hidden="true">–</span>
        <input class="field" type="date" aria-label={t("filterUntil")} bind:value={filters.before} />
      </div>
    {/if}
    {#if isSet}<button class="chip" onclick={() => (search.filters = noFilters())}>{t("clearFilters")}</button>{/if}
  </div>
{/if}

<style>
  .filters {
    flex: none;
    flex-wrap: wrap;
    gap: 6px;
    padding-block: 2px 8px;
    padding-inline: 20px 16px;
  }
  .filters .row {
    gap: 4px;
  }
  .filters :global(.field) {
    width: auto;
    max-width: 124px;
    height: 28px;
    min-height: 0;
    padding-block: 0;
    padding-inline-start: 8px;
    font-size: 12.5px;
    text-overflow: ellipsis;
  }
  input.field {
    padding-inline-end: 4px;
  }
</style>
