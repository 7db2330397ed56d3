<script lang="ts">
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import Notice from "../ui/Notice.svelte";

  let { message }: { message: string } = $props();
</script>

<!-- Coming back to the window is the likely sign that a browser has been installed. -->
<svelte:window onfocus={() => app.refreshAbout()} />

<Notice tone="caution" title={t("browserMissingTitle")} {message}>
  <button class="button" onclick={() => app.refreshAbout()}>{t("lookAgain")}</button>
  <a class="button" href="#/settings">{t("settings")}</a>
</Notice>
