<script lang="ts">
  import { Action } from "../api/action.svelte";
  import { api, at, call } from "../api/client";
  import { moment, t } from "../i18n/index.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import Notice from "../ui/Notice.svelte";
  import { toasts } from "../ui/toasts.svelte";

  let { site, finishedAt, added, onclose }: { site: string; finishedAt: string; added: number; onclose: () => void } =
    $props();
  const action = new Action();

  async function undo() {
    await call(api.POST("/api/sites/{site}/undo", at(site)));
    toasts.show({ text: t("updateUndone") });
    onclose();
  }
</script>

<Dialog title={t("undoUpdate")} {onclose}>
  <p>{t("undoUpdateText", { when: moment(finishedAt) })}</p>
  {#if added > 0}<Notice tone="caution" message={t("undoRemoves", { count: added })} />{/if}
  {#if action.error}<Notice tone="danger" message={action.error} />{/if}
  {#snippet actions()}
    <button class="button" data-autofocus onclick={onclose}>{t("cancel")}</button>
    <button class="button primary" aria-disabled={action.busy} onclick={() => action.run(undo)}>
      {t("undoUpdate")}
    </button>
  {/snippet}
</Dialog>
