<script lang="ts">
  import { TaskAction } from "../api/action.svelte";
  import { api, at, attempt, call, type Schema } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { choosePath } from "../shell/desktop";
  import { router } from "../shell/router.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import Notice from "../ui/Notice.svelte";
  import TaskProgress from "../ui/TaskProgress.svelte";

  let { onclose }: { onclose: () => void } = $props();
  const action = new TaskAction();
  const upload = new AbortController();
  let picker = $state<HTMLInputElement>();

  async function run(begin: () => Promise<Schema<"Task"> | undefined>) {
    await action.start(begin);
    const site = action.task?.imported;
    if (!site) return;
    app.adopt(await attempt(api.GET("/api/sites/{site}", at(site))));
    router.go({ screen: "site", site });
    onclose();
  }

  const fromDisk = (kind: "folder" | "file") =>
    run(async () => {
      const path = await choosePath({ kind, title: t("importTitle") });
      return path ? call(api.POST("/api/import", { body: { path } })) : undefined;
    });

  function fromBrowser(field: HTMLInputElement) {
    const file = field.files?.[0];
    field.value = "";
    if (!file) return;
    const request = {
      params: { query: { name: file.name } },
      headers: { "Content-Type": "application/zip" },
      body: "",
      bodySerializer: () => file,
      signal: upload.signal,
    };
    void run(() => call(api.POST("/api/import/upload", request)));
  }

  function cancel() {
    upload.abort();
    action.cancel();
    onclose();
  }
</script>

<Dialog title={t("importTitle")} width={500} onclose={cancel}>
  {#if action.busy}<TaskProgress {action} label={t("importing")} />{:else}<p>{t("importText")}</p>{/if}
  {#if action.error}<Notice tone="danger" message={action.error} />{/if}
  <input
    type="file"
    accept=".zip,.wacz,.warc,.gz"
    hidden
    bind:this={picker}
    onchange={(event) => fromBrowser(event.currentTarget)}
  />
  {#snippet actions()}
    <button class="button" onclick={cancel}>{t("cancel")}</button>
    {#if app.about?.window}
      <button class="button" aria-disabled={action.busy} onclick={() => fromDisk("folder")}>{t("chooseFolder")}</button>
    {/if}
    <button
      class="button primary"
      data-autofocus
      aria-disabled={action.busy}
      onclick={() => (app.about?.window ? fromDisk("file") : picker?.click())}
    >
      {t("chooseZip")}
    </button>
  {/snippet}
</Dialog>
