<script lang="ts">
  import { api, call } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import Notice from "../ui/Notice.svelte";
  import Setting from "../ui/Setting.svelte";
  import PathDialog from "./PathDialog.svelte";

  let choosing = $state(false);

  async function use(browser: string) {
    await app.change({ browser });
    await app.refreshAbout();
  }

  // Sent first by itself, so that a wrong path is explained in the dialog.
  async function onchoose(browser: string) {
    await call(api.PUT("/api/settings", { body: { ...app.settings, browser } }));
    await use(browser);
  }
</script>

<Setting label={t("browser")} hint={app.about?.browser ? t("browserHint", { path: app.about.browser }) : undefined}>
  {#if app.settings.browser}<button class="button quiet" onclick={() => use("")}>{t("findAutomatically")}</button>{/if}
  <button class="button" onclick={() => (choosing = true)}>{t("chooseBrowser")}</button>
</Setting>
{#if app.about?.browserFault}<Notice tone="caution" message={app.about.browserFault.text} />{/if}
{#if choosing}
  <PathDialog
    kind="file"
    title={t("browser")}
    text={t("chooseBrowserText")}
    {onchoose}
    onclose={() => (choosing = false)}
  />
{/if}
