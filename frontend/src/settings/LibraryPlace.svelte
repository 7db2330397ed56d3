<script lang="ts">
  import { api, call } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { showInFolder } from "../shell/desktop";
  import Setting from "../ui/Setting.svelte";
  import MoveNotice from "./MoveNotice.svelte";
  import PathDialog from "./PathDialog.svelte";

  const folder = $derived(app.about?.library ?? "");
  let choosing = $state(false);

  const onchoose = (path: string) =>
    call(api.POST("/api/library/move", { body: { path } })).then(() => app.refreshAbout());
</script>

<Setting label={t("libraryPlace")} hint={folder}>
  {#if app.about?.window}<button class="button quiet" onclick={() => showInFolder(folder)}>
      {t("showInFolder")}
    </button>{/if}
  <button class="button" onclick={() => (choosing = true)}>{t("moveLibrary")}</button>
</Setting>
{#if app.about?.movingTo && !app.about.moveFault}<MoveNotice />{/if}
{#if choosing}
  <PathDialog
    kind="folder"
    title={t("libraryPlace")}
    text={t("moveLibraryText")}
    {onchoose}
    onclose={() => (choosing = false)}
  />
{/if}
