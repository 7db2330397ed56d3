<script lang="ts">
  import FileDown from "@lucide/svelte/icons/file-down";
  import { api, call } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { t } from "../i18n/index.svelte";
  import { shortcutLabel } from "../shell/shortcuts";
  import IconButton from "../ui/IconButton.svelte";
  import MarkList from "./MarkList.svelte";
  import type { Reading } from "./reading.svelte";

  let { reading }: { reading: Reading } = $props();
  let filter = $state("");
  const all = $derived(reading.marks.all.filter(({ kind }) => kind === "highlight"));
  const matching = new Load(async (signal) => {
    if (all.length === 0 || !filter.trim()) return undefined;
    const query = { q: filter, site: reading.site.id };
    return (await call(api.GET("/api/highlights", { params: { query }, signal }))).marks;
  });
</script>

{#if all.length > 0}
  <div class="row">
    <input
      dir="auto"
      class="grow"
      type="search"
      aria-label={t("searchNotes")}
      placeholder={t("searchNotes")}
      bind:value={filter}
    />
    <IconButton icon={FileDown} label={t("exportNotes")} onclick={() => reading.marks.exportNotes()} />
  </div>
{/if}
<MarkList
  {reading}
  shown={matching.value ?? all}
  none={all.length > 0 ? t("noNoteMatches") : t("noNotes", { keys: shortcutLabel("highlight") })}
/>

<style>
  div {
    gap: 4px;
    margin-block: 9px 0;
    margin-inline: 12px 8px;
  }
  input {
    height: 32px;
    padding: 0 10px;
    border: 0;
    border-radius: var(--radius);
    outline-offset: -1px;
    background: var(--sunken);
    appearance: none;
  }
</style>
