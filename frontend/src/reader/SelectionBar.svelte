<script lang="ts">
  import Highlighter from "@lucide/svelte/icons/highlighter";
  import NotebookPen from "@lucide/svelte/icons/notebook-pen";
  import { t } from "../i18n/index.svelte";
  import { shortcutLabel } from "../shell/shortcuts";
  import type { Reading } from "./reading.svelte";

  let { reading }: { reading: Reading } = $props();
  const at = $derived(reading.selected?.at);
</script>

{#if at}
  <!-- A press must not take the focus, and with it the selection, from the page. -->
  <div
    class="row"
    role="toolbar"
    tabindex="-1"
    aria-label={t("selectedText")}
    style:--x="{at.x}px"
    style:--y="{at.y}px"
    onmousedown={(event) => event.preventDefault()}
  >
    <button class="button quiet" title={shortcutLabel("highlight")} onclick={() => reading.highlight(false)}>
      <Highlighter size={16} />{t("highlight")}
    </button>
    <button class="button quiet" onclick={() => reading.highlight(true)}>
      <NotebookPen size={16} />{t("addNote")}
    </button>
  </div>
{/if}

<style>
  div {
    position: absolute;
    z-index: 3;
    top: clamp(8px, var(--y) + 10px, 100% - 52px);
    left: clamp(130px, var(--x), 100% - 130px);
    gap: 0;
    padding: 3px;
    border-radius: 11px;
    background: var(--surface);
    box-shadow: var(--shadow-high);
    translate: -50% 0;
  }
</style>
