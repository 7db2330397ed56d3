<script lang="ts">
  import { Action } from "../api/action.svelte";
  import { api, at, call, type Site } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import Notice from "../ui/Notice.svelte";

  let { site, onclose }: { site: Site; onclose: () => void } = $props();
  // svelte-ignore state_referenced_locally (the field starts from the title, and is then the person's)
  let name = $state(site.title);
  const id = $props.id();
  const renaming = new Action();

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void renaming.run(() => call(api.PATCH("/api/sites/{site}", { ...at(site.id), body: { name } })).then(onclose));
  }
</script>

<Dialog title={t("rename")} {onclose}>
  <form {id} class="stack tight" {onsubmit}>
    <input
      dir="auto"
      class="field"
      aria-label={t("name")}
      maxlength="300"
      data-autofocus
      bind:value={name}
      onfocus={(event) => event.currentTarget.select()}
    />
    <p class="muted small">{t("renameHint")}</p>
  </form>
  {#if renaming.error}<Notice tone="danger" message={renaming.error} />{/if}
  {#snippet actions()}
    <button class="button" onclick={onclose}>{t("cancel")}</button>
    <button class="button primary" form={id}>{t("rename")}</button>
  {/snippet}
</Dialog>
