<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import SearchX from "@lucide/svelte/icons/search-x";
  import X from "@lucide/svelte/icons/x";
  import { onMount, untrack } from "svelte";
  import type { Schema, Site } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { isComposing } from "../ui/composing";
  import Empty from "../ui/Empty.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import { modal } from "../ui/modal";
  import Notice from "../ui/Notice.svelte";
  import Spinner from "../ui/Spinner.svelte";
  import VirtualList from "../ui/VirtualList.svelte";
  import Filters from "./Filters.svelte";
  import Hit from "./Hit.svelte";
  import { lastSearch } from "./last.svelte";
  import NoteHits from "./NoteHits.svelte";
  import { Searching } from "./searching.svelte";

  let { site, initial, onclose }: { site?: Site; initial?: string; onclose: () => void } = $props();
  const id = $props.id();
  const search = new Searching();
  const opening = untrack(() => {
    const resumes = initial === undefined;
    search.site = resumes && lastSearch.everywhere ? "" : (site?.id ?? "");
    if (resumes) search.filters = lastSearch.filters;
    return { text: (search.query = initial ?? lastSearch.query), index: resumes ? lastSearch.index : -1 };
  });
  // It is selected, so that typing starts afresh.
  onMount(() => field.select());
  $effect(() => {
    [lastSearch.query, lastSearch.filters] = [search.query, $state.snapshot(search.filters)];
    lastSearch.everywhere = Boolean(site) && search.site === "";
    if (search.query !== opening.text) lastSearch.isFollowed = false;
  });

  let field: HTMLInputElement;
  let opensFirstHit = $state(false);
  const results = $derived(search.first.value);
  const asked = $derived(`${results?.query.site} ${results?.query.sort} ${results?.query.q}`);
  let active = $derived(
    (void asked, untrack(() => (search.query === opening.text && search.hits[opening.index] ? opening.index : 0))),
  );

  function open(hit: Schema<"Hit"> | undefined) {
    if (!hit || !results) return;
    lastSearch.follow(results.query, search.hits, results.total, hit);
    onclose();
  }

  // Enter may come before the hits for the last letters do.
  $effect(() => {
    if (!opensFirstHit || search.first.busy) return;
    opensFirstHit = false;
    untrack(() => open(search.hits[0]));
  });

  function onkeydown(event: KeyboardEvent) {
    const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 5, PageUp: -5 };
    const step = steps[event.key];
    if (isComposing(event) || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) active = Math.max(0, Math.min(search.hits.length - 1, active + step));
    else if (results?.query.q === search.text) open(search.hits[active]);
    else opensFirstHit = true;
  }

  function searchIn(scope: string) {
    search.site = scope;
    field.focus();
  }
</script>

<dialog aria-label={t("search")} {@attach modal(() => onclose())}>
  <div class="box row">
    <Search size={20} />
    <!-- An input method's unfinished letters are not searched for. -->
    <input
      dir="auto"
      class="grow"
      role="combobox"
      aria-label={t("search")}
      aria-expanded={search.hits.length > 0}
      aria-controls="{id}-hits"
      aria-activedescendant={search.hits.length > 0 ? `${id}-${active}` : undefined}
      placeholder={search.site && site ? t("searchIn", { title: site.title }) : t("searchLibrary")}
      spellcheck="false"
      data-autofocus
      bind:this={field}
      value={opening.text}
      oninput={(event) => (event instanceof InputEvent && event.isComposing) || (search.query = field.value)}
      oncompositionend={() => (search.query = field.value)}
      {onkeydown}
    />
    {#if site && app.sites.length > 1}
      <button class="chip" aria-pressed={search.site !== ""} onclick={() => searchIn(site.id)}>{t("thisSite")}</button>
      <button class="chip" aria-pressed={search.site === ""} onclick={() => searchIn("")}>{t("allSites")}</button>
    {/if}
    <span class="close"><IconButton icon={X} label={t("close")} onclick={onclose} /></span>
  </div>

  <Filters {search} />
  <NoteHits q={search.query} site={search.site} onopen={onclose} />
  {#if search.first.error}
    <div class="note"><Notice tone="danger" message={search.first.error} /></div>
  {:else if !results}
    <p class="note muted">{t("searchHint")}</p>
  {:else if search.hits.length === 0}
    <Empty icon={SearchX} title={t("noResults", { query: results.query.q })} text={t("noResultsText")}>
      {#if search.site && app.sites.length > 1}<button class="button" onclick={() => searchIn("")}>
          {t("searchAllSites")}
        </button>{/if}
    </Empty>
  {:else}
    {#if results.corrected}<p class="corrected muted small">
        {t("showingResultsFor", { query: results.corrected })}
      </p>{/if}
    {#key asked}
      <VirtualList
        id="{id}-hits"
        role="listbox"
        aria-label={t("results")}
        count={search.hits.length}
        rowHeight={82}
        {active}
        onrange={(_, end) => void search.reach(end)}
      >
        {#snippet row(index)}
          {const hit = $derived(search.hits[index])}
          {#if hit}
            <!-- svelte-ignore a11y_click_events_have_key_events (the keys are the search field's) -->
            <div
              id="{id}-{index}"
              class="hit"
              role="option"
              tabindex="-1"
              aria-selected={index === active}
              aria-posinset={index + 1}
              aria-setsize={results.total}
              onclick={() => open(hit)}
            >
              <Hit {hit} siteTitle={search.site || app.sites.length < 2 ? undefined : app.site(hit.site)?.title} />
            </div>
          {/if}
        {/snippet}
      </VirtualList>
    {/key}
  {/if}

  <div class="foot row muted small">
    <p role="status">{results ? t("pageCount", { count: results.total }) : ""}</p>
    <div class="grow">
      {#if app.state?.indexing}<Spinner label={t("indexing")} />{/if}
    </div>
    <span><kbd>↑</kbd> <kbd>↓</kbd> {t("keysMove")}</span>
    <span><kbd>Enter</kbd> {t("keysOpen")}</span>
    <span><kbd>Esc</kbd> {t("close")}</span>
  </div>
</dialog>

<style>
  dialog[open] {
    display: flex;
    flex-direction: column;
    width: 720px;
    max-width: calc(100vw - 48px);
    max-height: min(80vh, 690px);
    margin-top: 10vh;
    padding: 0;
    overflow: hidden;
    border: 0;
    border-radius: var(--radius-large);
    background: var(--surface);
    color: inherit;
    box-shadow: var(--shadow-high);
  }
  dialog::backdrop {
    background: var(--backdrop, #0008);
  }
  .box {
    flex: none;
    height: 58px;
    margin-bottom: 6px;
    padding-block: 0;
    padding-inline: 20px 16px;
    border-bottom: 1px solid var(--line);
    color: var(--muted);
  }
  input {
    height: 100%;
    padding: 0 4px;
    border: 0;
    outline: none;
    background: none;
    color: var(--ink);
    font-size: 17px;
    text-overflow: ellipsis;
  }
  .note {
    padding: 18px 22px;
  }
  .corrected {
    padding: 4px 22px;
  }
  .hit {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: center;
    margin: 1px 8px;
    padding: 0 14px;
    border-radius: 10px;
    cursor: pointer;
  }
  .hit:hover {
    background: var(--hover);
  }
  .hit[aria-selected="true"] {
    background: var(--accent-soft);
  }
  .foot {
    flex: none;
    gap: 16px;
    height: 40px;
    margin-top: 6px;
    padding-block: 0;
    padding-inline: 22px 16px;
    border-top: 1px solid var(--line);
  }
  .close {
    display: none;
  }
  @media (max-width: 720px) {
    dialog[open] {
      width: 100vw;
      max-width: none;
      height: 100%;
      max-height: none;
      margin: 0;
      border-radius: 0;
    }
    .box {
      gap: 4px;
      padding-block: 0;
      padding-inline: 14px 4px;
    }
    .close {
      display: block;
    }
    .foot {
      margin-top: auto;
    }
    .foot > span {
      display: none;
    }
  }
</style>
