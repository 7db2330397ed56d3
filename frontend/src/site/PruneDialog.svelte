<script lang="ts">
  import { Action } from "../api/action.svelte";
  import { api, at, call, type Schema } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import Notice from "../ui/Notice.svelte";
  import { toasts } from "../ui/toasts.svelte";

  interface Props {
    matched: Schema<"Pruned">;
    onremoved: () => void;
    onclose: () => void;
  }
  let { matched, onremoved, onclose }: Props = $props();
  const removing = new Action();

  const remove = () =>
    removing.run(async () => {
      const body = { pattern: matched.pattern };
      const { removed } = await call(api.POST("/api/sites/{site}/pruned", { ...at(matched.site.id), body }));
      toasts.show({ text: t("removedGroup", { count: removed }) });
      onremoved();
      onclose();
    });
</script>

<Dialog title={t("removeGroupTitle", { count: matched.removed })} {onclose}>
  <p>{t("removeGroupHint", { pattern: matched.pattern })}</p>
  {#if removing.error}<Notice tone="danger" message={removing.error} />{/if}
  {#snippet actions()}
    <button class="button" data-autofocus onclick={onclose}>{t("cancel")}</button>
    <button class="button primary" aria-disabled={removing.busy} onclick={remove}>{t("remove")}</button>
  {/snippet}
</Dialog>
