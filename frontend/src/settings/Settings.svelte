<script lang="ts">
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import { languages, number, t } from "../i18n/index.svelte";
  import { paces } from "../save/paces";
  import { app } from "../shell/app.svelte";
  import { router } from "../shell/router.svelte";
  import { autofocus } from "../ui/modal";
  import Select from "../ui/Select.svelte";
  import Setting from "../ui/Setting.svelte";
  import BrowserSetting from "./BrowserSetting.svelte";
  import Help from "./Help.svelte";
  import LibraryPlace from "./LibraryPlace.svelte";
  import ProxySetting from "./ProxySetting.svelte";
  import TextApi from "./TextApi.svelte";
  import Verify from "./Verify.svelte";

  const spoken = languages.map(({ tag, name }) => [tag, name] as [typeof app.settings.language, string]);
  const versionCounts = $derived([...new Set([0, 1, 3, 5, 10, 25, 100, app.settings.versions])].sort((a, b) => a - b));
</script>

<div class="page stack" style:--width="800px">
  <button
    class="back button quiet"
    onclick={() => (router.canGoBack ? router.back() : router.go({ screen: "library" }))}
  >
    <ChevronLeft size={16} />{t("back")}
  </button>
  <h1 tabindex="-1" {@attach autofocus}>{t("settings")}</h1>

  <h2>{t("appearance")}</h2>
  <div class="panel">
    <Setting label={t("language")}>
      {#snippet children(id)}
        <Select
          {id}
          choices={[["system", t("followSystem")], ...spoken]}
          bind:value={() => app.settings.language, (language) => app.change({ language })}
        />
      {/snippet}
    </Setting>
    <Setting label={t("theme")}>
      {#snippet children(id)}
        <Select
          {id}
          choices={[
            ["system", t("followSystem")],
            ["light", t("light")],
            ["dark", t("dark")],
          ]}
          bind:value={() => app.settings.theme, (theme) => app.change({ theme })}
        />
      {/snippet}
    </Setting>
  </div>

  {#if !app.about?.standalone}
    <h2>{t("savingSettings")}</h2>
    <div class="panel">
      <Setting label={t("pace")} hint={t("paceHint")}>
        {#snippet children(id)}
          <Select {id} choices={paces()} bind:value={() => app.settings.pace, (pace) => app.change({ pace })} />
        {/snippet}
      </Setting>
      <Setting label={t("versionsKept")} hint={t("versionsKeptHint")}>
        {#snippet children(id)}
          <Select
            {id}
            choices={versionCounts.map((count) => [count, count ? number(count) : t("none")] as const)}
            bind:value={() => app.settings.versions, (versions) => app.change({ versions })}
          />
        {/snippet}
      </Setting>
      <BrowserSetting />
      <ProxySetting />
    </div>

    <h2>{t("library")}</h2>
    <div class="panel"><LibraryPlace /><Verify /></div>

    <h2>{t("forOtherPrograms")}</h2>
    <div class="panel"><TextApi /></div>
  {/if}

  <h2>{t("help")}</h2>
  <div class="panel"><Help /></div>
</div>

<style>
  .page {
    gap: 10px;
    padding-top: 14px;
  }
  .back {
    justify-self: start;
    gap: 2px;
    margin-block: 0 -6px;
    margin-inline: -14px 0;
  }
  h2 {
    margin-top: 14px;
  }
  .panel {
    padding-block: 4px;
  }
  .panel :global(select) {
    width: 200px;
  }
  .panel > :global(:is(.notice, .stack, details)) {
    margin-bottom: 16px;
  }
  .panel > :global(* + .setting) {
    border-top: 1px solid var(--line);
  }
</style>
