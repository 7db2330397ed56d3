<script lang="ts">
  import NotebookPen from "@lucide/svelte/icons/notebook-pen";
  import { api, call } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { t } from "../i18n/index.svelte";
  import { openMark } from "../reader/marks.svelte";

  let { q, site, onopen }: { q: string; site: string; onopen: () => void } = $props();
  const mostShown = 3;
  const found = new Load(async (signal) =>
    q.trim() ? (await call(api.GET("/api/highlights", { params: { query: { q, site } }, signal }))).marks : [],
  );
</script>

{#if found.value?.length}
  <ul aria-label={t("notes")}>
    {#each found.value.slice(0, mostShown) as mark (mark.id)}
      <li>
        <button class="button quiet" onclick={() => (openMark(mark), onopen())}>
          <NotebookPen size={15} />
          <span class="clip">
            {#if mark.note}<strong dir="auto">{mark.note}</strong>{/if}
            {mark.anchor?.text}
          </span>
        </button>
      </li>
    {/each}
    {#if found.value.length > mostShown}
      <li class="more muted small">{t("moreNotes", { count: found.value.length - mostShown })}</li>
    {/if}
  </ul>
{/if}

<style>
  ul {
    flex: none;
    margin-bottom: 6px;
    padding: 0 8px 6px;
    border-bottom: 1px solid var(--line);
  }
  .button.quiet {
    justify-content: start;
    width: 100%;
    padding: 0 14px;
    font-weight: normal;
  }
  strong {
    margin-inline-end: 4px;
    color: var(--ink);
    font-weight: 600;
  }
  .more {
    padding: 2px 36px;
  }
</style>
