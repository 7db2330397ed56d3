<script lang="ts">
  import { api, call } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { showInFolder } from "../shell/desktop";
  import Notice from "../ui/Notice.svelte";
  import Setting from "../ui/Setting.svelte";
  import PathDialog from "./PathDialog.svelte";

  const folder = $derived(app.about?.library ?? "");
  let choosing = $state(false);
  let movingTo = $state("");

  const onchoose = async (path: string) =>
    (movingTo = (await call(api.POST("/api/library/move", { body: { path } }))).path);
</script>

<Setting label={t("libraryPlace")} hint={folder}>
  {#if app.about?.window}<button class="button quiet" onclick={() => showInFolder(folder)}>
      {t("showInFolder")}
    </button>{/if}
  <button class="button" onclick={() => (choosing = true)}>{t("moveLibrary")}</button>
</Setting>
{#if movingTo}<Notice tone="good" message={t("libraryWillMove", { path: movingTo })} />{/if}
{#if choosing}
  <PathDialog
    kind="folder"
    title={t("libraryPlace")}
    text={t("moveLibraryText")}
    {onchoose}
    onclose={() => (choosing = false)}
  />
{/if}
