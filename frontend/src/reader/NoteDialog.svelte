<script lang="ts">
  import { untrack } from "svelte";
  import { Action } from "../api/action.svelte";
  import { t } from "../i18n/index.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import Notice from "../ui/Notice.svelte";
  import type { Mark, Marks } from "./marks.svelte";

  let { marks, mark }: { marks: Marks; mark: Mark } = $props();
  const edited = untrack(() => mark);
  const saving = new Action();
  let note = $state(edited.note);

  /** However it is closed, what was written is kept. After a failure, a second close gives up. */
  async function close() {
    if (note.trim() !== edited.note && !saving.error) {
      await saving.run(() => marks.setNote(edited, note.trim()));
      if (saving.error || saving.busy) return;
    }
    marks.editing = undefined;
  }

  function done() {
    saving.error = "";
    void close();
  }

  function remove() {
    marks.editing = undefined;
    void marks.remove({ ...edited, note: note.trim() });
  }
</script>

<!-- Escape would shut the dialog before the note was known to be kept. -->
<svelte:window oncancelcapture={(event) => (event.preventDefault(), close())} />

<Dialog title={t("note")} onclose={close}>
  <blockquote dir="auto">{edited.anchor?.text}</blockquote>
  <textarea
    dir="auto"
    class="field"
    aria-label={t("note")}
    placeholder={t("writeNote")}
    maxlength={20_000}
    data-autofocus
    bind:value={note}
    onkeydown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && done()}></textarea>
  {#if saving.error}<Notice tone="danger" message={saving.error} />{/if}
  {#snippet actions()}
    <button class="button" onclick={remove}>{t("removeHighlight")}</button>
    <button class="button primary" onclick={done}>{t("keepNote")}</button>
  {/snippet}
</Dialog>

<style>
  blockquote {
    display: -webkit-box;
    margin: 0;
    padding-inline-start: 12px;
    overflow: hidden;
    border-inline-start: 3px solid var(--chart-1);
    color: var(--muted);
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 5;
    line-clamp: 5;
  }
  textarea {
    height: 120px;
    padding: 8px 10px;
    resize: vertical;
  }
</style>
