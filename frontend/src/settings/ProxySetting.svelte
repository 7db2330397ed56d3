<script lang="ts">
  import { Action } from "../api/action.svelte";
  import { api, call } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import Notice from "../ui/Notice.svelte";
  import Setting from "../ui/Setting.svelte";

  const saving = new Action();

  // Sent first by itself, so that a mistake is explained beside the field and stays there to be mended.
  const use = (proxy: string) =>
    saving.run(async () => {
      await call(api.PUT("/api/settings", { body: { ...app.settings, proxy } }));
      await app.change({ proxy });
    });
</script>

<Setting label={t("proxy")} hint={t("proxyHint")}>
  {#snippet children(id)}
    <input
      dir="auto"
      {id}
      class="field"
      inputmode="url"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      placeholder={t("followSystem")}
      aria-invalid={Boolean(saving.error)}
      value={app.settings.proxy ?? ""}
      onchange={(event) => use(event.currentTarget.value.trim())}
    />
  {/snippet}
</Setting>
{#if saving.error}
  <Notice tone="danger" message={saving.error} />
{:else if app.about?.proxyScript && !app.settings.proxy}
  <Notice tone="caution" message={t("proxyScriptSet", { address: app.about.proxyScript })} />
{/if}

<style>
  input {
    width: 200px;
  }
</style>
