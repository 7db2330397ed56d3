<script lang="ts">
  import { Action } from "../api/action.svelte";
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { choosePath } from "../shell/desktop";
  import Dialog from "../ui/Dialog.svelte";
  import Notice from "../ui/Notice.svelte";

  interface Props {
    kind: "folder" | "file";
    title: string;
    text: string;
    canBrowse?: boolean;
    onchoose: (path: string) => Promise<unknown>;
    onclose: () => void;
  }
  let { kind, title, text, canBrowse = app.about?.window, onchoose, onclose }: Props = $props();
  const id = $props.id();
  const action = new Action();
  let path = $state("");

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void action.run(() => onchoose(path.trim()).then(onclose));
  }
</script>

<Dialog {title} width={540} {onclose}>
  <p>{text}</p>
  <form {id} class="row" {onsubmit}>
    <input
      dir="auto"
      class="field grow"
      aria-label={t("fullPath")}
      placeholder={t("fullPath")}
      spellcheck="false"
      required
      data-autofocus
      bind:value={path}
    />
    {#if canBrowse}
      <button
        type="button"
        class="button"
        onclick={() => action.run(async () => (path = (await choosePath({ kind, title })) || path))}
      >
        {t("browse")}
      </button>
    {/if}
  </form>
  {#if action.error}<Notice tone="danger" message={action.error} />{/if}
  {#snippet actions()}
    <button class="button" onclick={onclose}>{t("cancel")}</button>
    <button class="button primary" form={id}>{t("useThis")}</button>
  {/snippet}
</Dialog>
