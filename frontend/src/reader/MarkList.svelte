<script lang="ts">
  import NotebookPen from "@lucide/svelte/icons/notebook-pen";
  import X from "@lucide/svelte/icons/x";
  import { shortAddress, t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import { openMark, type Mark } from "./marks.svelte";
  import type { Reading } from "./reading.svelte";

  let { reading, shown, none }: { reading: Reading; shown: Mark[]; none: string } = $props();
  // The reading view leaves out text that the page still has.
  const lost = $derived(app.settings.readingView ? [] : reading.lost);
</script>

<ul>
  {#each shown as mark (mark.id)}
    {const title = $derived(mark.title || shortAddress(mark.url))}
    <li class="row">
      <button class="item grow" onclick={() => openMark(mark)}>
        {#if mark.kind === "bookmark"}
          <span dir="auto" class="clip">{title}</span>
          {#if mark.scroll > 0}<span dir="auto" class="lines muted small">{mark.anchor?.text}</span>{/if}
        {:else}
          <span dir="auto" class="lines quote">{mark.anchor?.text}</span>
          {#if mark.note}<span dir="auto" class="lines note">{mark.note}</span>{/if}
          {#if lost.includes(mark.id)}<span class="lost small">{t("highlightLost")}</span>{/if}
          <span dir="auto" class="clip muted small">{title}</span>
        {/if}
      </button>
      {#if mark.kind === "bookmark"}
        <IconButton icon={X} label={t("removeBookmarkOf", { title })} onclick={() => reading.marks.remove(mark)} />
      {:else}
        <IconButton icon={NotebookPen} label={t("editNote")} onclick={() => (reading.marks.editing = mark)} />
      {/if}
    </li>
  {:else}
    <li class="none muted">{none}</li>
  {/each}
</ul>

<style>
  ul {
    flex: 1;
    padding: 8px;
    overflow-y: auto;
  }
  li {
    align-items: start;
    gap: 0;
  }
  .item {
    display: grid;
    gap: 3px;
    padding-block: 7px;
    padding-inline: 12px 10px;
    border: 0;
    border-radius: 6px;
    outline-offset: -2px;
    background: none;
    font-size: 13.5px;
    text-align: start;
    cursor: pointer;
  }
  .item:hover {
    background: var(--hover);
  }
  .lines {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .quote {
    padding-inline-start: 8px;
    border-inline-start: 3px solid var(--chart-1);
  }
  .note {
    font-weight: 550;
  }
  .lost {
    color: var(--caution);
  }
  .none {
    padding: 12px;
  }
</style>
