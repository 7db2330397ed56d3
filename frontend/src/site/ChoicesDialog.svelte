<script lang="ts">
  import { Action } from "../api/action.svelte";
  import { api, at, call, type Site } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import { Choice } from "../save/choice.svelte";
  import Choices from "../save/Choices.svelte";
  import MoreOptions from "../save/MoreOptions.svelte";
  import { Look } from "../save/preview.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import Notice from "../ui/Notice.svelte";
  import Spinner from "../ui/Spinner.svelte";

  let { site, onclose }: { site: Site; onclose: () => void } = $props();
  const address = $derived(site.startUrl);
  const look = new Look(() => address);
  // svelte-ignore state_referenced_locally (the form starts from the site's options, and is then the person's)
  const choice = new Choice(() => look.preview, structuredClone(site.options), true);
  const applying = new Action();
  const stopped = $derived(["paused", "cancelled", "failed"].includes(site.state));

  async function apply() {
    if (choice.selected?.nothing) return;
    const resumes = stopped;
    await call(api.PUT("/api/sites/{site}/options", { ...at(site.id), body: choice.options }));
    if (resumes) await call(api.POST("/api/sites/{site}/resume", at(site.id)));
    onclose();
  }
</script>

<Dialog title={t("whatToSave")} width={720} {onclose}>
  <p class="muted">{t("choicesKeepPages")}</p>
  <Choices {choice} preview={look.preview} />
  {#if look.failure}<Notice message={look.failure.text} />{/if}
  <MoreOptions bind:options={choice.form} saved />
  {#if applying.error}<Notice tone="danger" message={applying.error} />{/if}
  {#snippet actions()}
    <div class="grow muted small">
      {#if choice.selected?.nothing}
        {t("tickSomething")}
      {:else if !look.preview?.done && !look.failure}
        <Spinner label={t("counting")} />
      {/if}
    </div>
    <button class="button" onclick={onclose}>{t("cancel")}</button>
    <button
      class="button primary"
      aria-disabled={applying.busy || choice.selected?.nothing}
      onclick={() => applying.run(apply)}
    >
      {t(stopped ? "applyAndResume" : "apply")}
    </button>
  {/snippet}
</Dialog>
