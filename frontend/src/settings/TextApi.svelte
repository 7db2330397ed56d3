<script lang="ts">
  import { api, attempt, call, type Schema } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { day, t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { copyText } from "../shell/desktop";
  import Notice from "../ui/Notice.svelte";
  import Setting from "../ui/Setting.svelte";

  const status = new Load((signal) => call(api.GET("/api/text-api", { signal })));
  const limitNames = ["pageCap", "callsWithoutKey", "callsWithKey"] as const;
  let name = $state("");

  async function take(reply: Promise<Schema<"TextAPI"> | undefined>) {
    const next = await reply;
    if (next) status.value = next;
    else status.refresh();
  }

  const setLimits = (body: Schema<"Limits">) => take(attempt(api.PUT("/api/text-api/limits", { body })));
  const revoke = (key: string) => take(attempt(api.DELETE("/api/text-api/keys/{key}", { params: { path: { key } } })));

  function makeKey(event: SubmitEvent) {
    event.preventDefault();
    void take(attempt(api.POST("/api/text-api/keys", { body: { name } })));
    name = "";
  }
</script>

<Setting label={t("textApi")} hint={t("textApiHint")}>
  {#snippet children(id)}
    <input
      {id}
      type="checkbox"
      class="switch"
      bind:checked={() => app.settings.textApi, (textApi) => void app.change({ textApi }).then(() => status.refresh())}
    />
  {/snippet}
</Setting>
{#if status.error}
  <Notice tone="danger" message={status.error} />
{:else if status.value?.address}
  {const { example, limits, keys, secret } = $derived(status.value)}
  <div class="example row wrap">
    <code class="grow">{example}</code>
    <button class="button" onclick={() => copyText(example)}>{t("copyExample")}</button>
  </div>
  {#each limitNames as limit (limit)}
    <Setting label={t(limit)}>
      {#snippet children(id)}
        <input
          {id}
          class="field"
          type="number"
          min="0"
          value={limits[limit]}
          onchange={(event) => setLimits({ ...limits, [limit]: event.currentTarget.valueAsNumber })}
        />
      {/snippet}
    </Setting>
  {/each}
  {#each keys as key (key.id)}
    <Setting label={key.name || key.id} hint={t("keyMade", { day: day(key.createdAt) })}>
      <button class="button" onclick={() => revoke(key.id)}>{t("revoke")}</button>
    </Setting>
  {/each}
  <Setting label={t("newKey")}>
    {#snippet children(id)}
      <form class="row" onsubmit={makeKey}>
        <input dir="auto" {id} class="field" maxlength="80" placeholder={t("keyName")} bind:value={name} />
        <button class="button">{t("makeKey")}</button>
      </form>
    {/snippet}
  </Setting>
  {#if secret}
    <Notice tone="good" title={t("keyShownOnce")} message={secret}>
      <button class="button" onclick={() => copyText(secret)}>{t("copy")}</button>
    </Notice>
  {/if}
{/if}

<style>
  .example {
    margin-bottom: 14px;
    padding-block: 8px;
    padding-inline: 14px 8px;
    border-radius: 10px;
    background: var(--paper);
  }
  code {
    flex-basis: 240px;
    font: 12.5px var(--mono);
    overflow-wrap: anywhere;
  }
  .field {
    width: 200px;
  }
  input.switch {
    width: 40px;
    height: 24px;
    border-radius: 12px;
    background: radial-gradient(circle, var(--surface) 8.5px, transparent 9.5px) var(--start) / 24px no-repeat
      var(--edge);
    appearance: none;
    cursor: pointer;
    transition: background-position 0.15s;
  }
  input.switch:checked {
    background-color: var(--accent);
    background-position: var(--end);
  }
</style>
