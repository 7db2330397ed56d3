<script lang="ts">
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import { t } from "../i18n/index.svelte";
  import { differsBelow, withTick, type Section, type Ticks } from "./sections";

  let { root, ticks = $bindable() }: { root: Section; ticks: Ticks } = $props();
  const initial = ticks; // parts that were chosen earlier start in view
  let opened = $state<Record<string, boolean>>({});
</script>

{#snippet branch(section: Section, inherited: boolean, depth: number)}
  {const ticked = $derived(ticks[section.path] ?? inherited)}
  {const open = $derived(
    depth === 0 || (opened[section.path] ?? differsBelow(initial, section, initial[section.path] ?? true)),
  )}
  <li>
    <div class="line row" style:padding-inline-start="{4 + Math.max(depth - 1, 0) * 24}px">
      {#if depth > 0 && section.sections?.length}
        <button
          type="button"
          aria-expanded={Boolean(open)}
          aria-label={t("partsOf", { name: section.name })}
          onclick={() => (opened[section.path] = !open)}
        >
          <ChevronRight size={15} style="rotate: calc({open ? 90 : 0}deg * var(--onward))" />
        </button>
      {:else if depth > 0}
        <span class="spacer"></span>
      {/if}
      <label class="row grow">
        <input
          type="checkbox"
          checked={ticked}
          indeterminate={differsBelow(ticks, section, ticked)}
          onchange={(event) => (ticks = withTick(ticks, section, event.currentTarget.checked))}
        />
        <span dir="auto" class="clip grow">{depth === 0 ? t("allSections") : section.name}</span>
        {#if section.pages > 0}<span class="muted small figures">{t("pageCount", { count: section.pages })}</span>{/if}
      </label>
    </div>
    {#if open && section.sections?.length}
      <ul>
        {#each section.sections as child (child.path)}{@render branch(child, ticked, depth + 1)}{/each}
      </ul>
    {/if}
  </li>
{/snippet}

<ul class="tree" aria-label={t("sectionsToSave")}>{@render branch(root, true, 0)}</ul>

<style>
  .tree {
    max-height: 212px;
    padding: 6px;
    overflow-y: auto;
    border-radius: 10px;
    background: var(--paper);
  }
  .line {
    gap: 0;
    height: 30px;
    border-radius: 6px;
  }
  .line:hover {
    background: var(--hover);
  }
  label {
    gap: 9px;
    height: 100%;
    padding-block: 0;
    padding-inline: 5px 8px;
  }
  button,
  .spacer {
    display: grid;
    place-items: center;
    width: 24px;
    height: 24px;
    padding: 0;
    border: 0;
    background: none;
    color: var(--muted);
  }
</style>
