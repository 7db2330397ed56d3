<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import FolderX from "@lucide/svelte/icons/folder-x";
  import Wrench from "@lucide/svelte/icons/wrench";
  import { Action } from "../api/action.svelte";
  import { api, call, type Schema } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { t } from "../i18n/index.svelte";
  import PathDialog from "../settings/PathDialog.svelte";
  import Empty from "../ui/Empty.svelte";
  import Notice from "../ui/Notice.svelte";

  const trouble = new Load((signal) => call(api.GET("/api/trouble", { signal })));
  const action = new Action();
  let unchanged = $state(false);
  let choosing = $state(false);
  let restored = $state.raw<Schema<"Message">>();

  // A library brings its own origin for saved pages, which only a fresh page is allowed to frame.
  const reopen = () => location.reload();
  async function run(work: () => Promise<unknown>) {
    const before = trouble.value?.reason.text;
    await action.run(work);
    unchanged = action.error === before;
    if (action.error) trouble.refresh();
  }
  const tryAgain = () => run(() => call(api.POST("/api/trouble/retry")).then(reopen));
  const restore = () => run(async () => (restored = await call(api.POST("/api/trouble/restore"))));
  const onchoose = (path: string) => call(api.POST("/api/trouble/choose", { body: { path } })).then(reopen);
</script>

<main class="row grow">
  {#if restored}
    <Empty icon={restored.code === "catalog_restored" ? CircleCheck : Wrench} title={t("library")} text={restored.text}>
      <button class="button primary" onclick={reopen}>{t("openLibrary")}</button>
    </Empty>
  {:else if trouble.value}
    {const { canRestore, reason } = $derived(trouble.value)}
    <Empty
      icon={canRestore ? Wrench : FolderX}
      title={t(canRestore ? "libraryDamagedTitle" : "libraryAwayTitle")}
      text={reason.text}
    >
      {#if canRestore}
        <button class="button primary" aria-disabled={action.busy} onclick={restore}>{t("repair")}</button>
      {/if}
      <button class={["button", { primary: !canRestore }]} aria-disabled={action.busy} onclick={tryAgain}>
        {t("tryAgain")}
      </button>
      <button class="button" onclick={() => (choosing = true)}>{t("chooseAnotherFolder")}</button>
      {#if action.error && (unchanged || action.error !== reason.text)}
        <Notice tone="caution" message={unchanged ? t("stillSo") : action.error} />
      {/if}
    </Empty>
  {:else if trouble.error}
    <Empty icon={FolderX} title={t("libraryAwayTitle")} text={trouble.error}>
      <button class="button primary" onclick={reopen}>{t("tryAgain")}</button>
    </Empty>
  {/if}
</main>

{#if choosing}
  <PathDialog
    kind="folder"
    title={t("chooseAnotherFolder")}
    text={t("chooseAnotherFolderText")}
    canBrowse={trouble.value?.window}
    {onchoose}
    onclose={() => (choosing = false)}
  />
{/if}
