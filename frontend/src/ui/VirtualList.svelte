<script lang="ts">
  import type { Snippet } from "svelte";
  import type { HTMLAttributes } from "svelte/elements";

  interface Props extends HTMLAttributes<HTMLDivElement> {
    count: number;
    rowHeight: number;
    /** A row to keep in view, and in the document while it is scrolled away. */
    active?: number;
    /** Told which rows are wanted, from first up to end. */
    onrange?: (first: number, end: number) => void;
    row: Snippet<[index: number]>;
  }
  let { count, rowHeight, active = -1, onrange, row, ...attributes }: Props = $props();

  const spare = 8;
  let viewport: HTMLElement;
  let top = $state(0);
  let height = $state(0);
  const first = $derived(Math.min(count, Math.max(0, Math.floor(top / rowHeight) - spare)));
  const end = $derived(Math.min(count, Math.ceil((top + height) / rowHeight) + spare));
  const shown = $derived.by(() => {
    const indexes = Array.from({ length: end - first }, (_, offset) => first + offset);
    if (active >= 0 && active < first) indexes.unshift(active);
    if (active >= end && active < count) indexes.push(active);
    return indexes;
  });

  $effect(() => onrange?.(first, end));
  $effect(() => {
    if (active < 0) return;
    const highest = active * rowHeight;
    const lowest = highest + rowHeight - viewport.clientHeight;
    const nearest = Math.min(highest, Math.max(viewport.scrollTop, lowest));
    // A step scrolls as little as it can; a jump lands in the middle, among its neighbours.
    viewport.scrollTop = Math.abs(nearest - viewport.scrollTop) > rowHeight ? (highest + lowest) / 2 : nearest;
  });
</script>

<div
  {...attributes}
  bind:this={viewport}
  bind:clientHeight={height}
  onscroll={() => (top = viewport.scrollTop)}
  class="viewport"
>
  <div role="presentation" class="rows" style:height="{count * rowHeight}px">
    {#each shown as index (index)}
      <div role="presentation" class="slot" style:top="{index * rowHeight}px" style:height="{rowHeight}px">
        {@render row(index)}
      </div>
    {/each}
  </div>
</div>

<style>
  .viewport {
    flex: 1 1 auto;
    min-height: 0;
    max-height: var(--max-height, none);
    overflow-y: auto;
    outline-offset: -2px;
  }
  .rows {
    position: relative;
  }
  .slot {
    position: absolute;
    inset-inline: 0;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
</style>
