<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronUp from "@lucide/svelte/icons/chevron-up";
  import X from "@lucide/svelte/icons/x";
  import { tick } from "svelte";
  import { t } from "../i18n/index.svelte";
  import { lastSearch } from "../search/last.svelte";
  import { onCommands } from "../shell/commands.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import { isComposing } from "../ui/composing";
  import type { Reading } from "./reading.svelte";

  let { reading, onclose }: { reading: Reading; onclose: () => void } = $props();
  let shown = $state(false);
  let text = $state("");
  let field = $state<HTMLInputElement>();

  const unmarkSearch = () => reading.send({ type: "terms", terms: [] });

  export async function open() {
    shown = true;
    await tick();
    field?.focus();
    field?.select();
  }

  function close() {
    if (!shown) return unmarkSearch();
    shown = false;
    reading.send({ type: "find", text: "", step: 0, select: true });
    onclose();
  }

  /** With no Find under way, the same keys step through a search's results. */
  function move(step: 1 | -1) {
    if (shown) reading.send({ type: "find", text, step });
    else void (lastSearch.index >= 0 ? lastSearch.step(step) : open());
  }

  $effect(() => {
    if (reading.loads === 0 || !shown) return;
    unmarkSearch(); // its marks would pass for matches
    reading.send({ type: "find", text, step: 0 });
  });

  onCommands({ find: open, findNext: () => move(1), findPrevious: () => move(-1), escape: close });
</script>

{#if shown}
  <div class="row" role="search" aria-label={t("findInPage")}>
    <input
      dir="auto"
      aria-label={t("findInPage")}
      placeholder={t("findInPage")}
      bind:this={field}
      bind:value={text}
      onkeydown={(event) => event.key === "Enter" && !isComposing(event) && move(event.shiftKey ? -1 : 1)}
    />
    <span class="muted small figures" role="status">
      {#if text && reading.found}{reading.found.count ? t("matchOf", { ...reading.found }) : t("noMatches")}{/if}
    </span>
    <IconButton icon={ChevronUp} label={t("previousMatch")} onclick={() => move(-1)} />
    <IconButton icon={ChevronDown} label={t("nextMatch")} onclick={() => move(1)} />
    <IconButton icon={X} label={t("close")} onclick={close} />
  </div>
{/if}

<style>
  div {
    position: absolute;
    z-index: 3;
    top: 10px;
    inset-inline-end: min(24px, 2vw);
    max-width: 96vw;
    gap: 0;
    padding: 5px;
    border-radius: 12px;
    background: var(--surface);
    box-shadow: var(--shadow-high);
  }
  input {
    width: 190px;
    min-width: 0;
    height: 34px;
    padding: 0 10px;
    border: 0;
    outline: none;
    background: none;
  }
  span {
    min-width: 76px;
    padding-inline-end: 8px;
    text-align: end;
  }
</style>
