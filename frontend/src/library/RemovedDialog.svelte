<script lang="ts">
  import { Action } from "../api/action.svelte";
  import { api, at, call, type Schema } from "../api/client";
  import { shortAddress, size, t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import Dialog from "../ui/Dialog.svelte";
  import Notice from "../ui/Notice.svelte";

  type Removed = Schema<"RemovedSite">;

  let { onclose }: { onclose: () => void } = $props();
  const id = $props.id();
  const action = new Action();
  const sites = $derived(app.state?.removed ?? []);
  /** Those that the person is being asked about. */
  let doomed = $state.raw<Removed[]>();

  const daysLeft = ({ keptUntil }: Removed) =>
    Math.max(1, Math.ceil((Date.parse(keptUntil) - Date.now()) / 86_400_000));
  const putBack = (site: Removed) => action.run(() => call(api.POST("/api/sites/{site}/restore", at(site.id))));

  async function discard() {
    for (const site of doomed ?? []) await call(api.DELETE("/api/removed/{site}", at(site.id)));
    doomed = undefined;
  }
</script>

<Dialog title={t("recentlyRemoved")} width={620} {onclose}>
  <p class="muted">{t(sites.length > 0 ? "removedHint" : "removedNone")}</p>
  {#if sites.length > 0}
    <ul>
      {#each sites as site (site.id)}
        <li class="row wrap">
          <div class="about" id="{id}-{site.id}">
            <h3 dir="auto" class="clip">{site.title}</h3>
            <p dir="auto" class="muted small clip">{shortAddress(site.startUrl)}</p>
            <p class="muted small">
              {t("pageCount", { count: site.pages })} · {size(site.bytes)} · {t("daysLeft", { count: daysLeft(site) })}
            </p>
          </div>
          <button class="button" aria-describedby="{id}-{site.id}" onclick={() => putBack(site)}>{t("putBack")}</button>
          <button class="button quiet" aria-describedby="{id}-{site.id}" onclick={() => (doomed = [site])}>
            {t("deleteNow")}
          </button>
        </li>
      {/each}
    </ul>
  {/if}
  {#if doomed}
    {const bytes = $derived(doomed.reduce((sum, site) => sum + site.bytes, 0))}
    <Notice
      tone="caution"
      title={doomed.length === 1 ? doomed[0]?.title : undefined}
      message={t("deleteQuestion", { count: doomed.length, size: size(bytes) })}
    >
      <button class="button" aria-disabled={action.busy} onclick={() => action.run(discard)}>
        {t("deleteForGood")}
      </button>
      <button class="button quiet" onclick={() => (doomed = undefined)} {@attach (button) => button.focus()}>
        {t("cancel")}
      </button>
    </Notice>
  {/if}
  {#if action.error}<Notice tone="danger" message={action.error} />{/if}
  {#snippet actions()}
    {#if sites.length > 0}<button class="button" onclick={() => (doomed = sites)}>{t("emptyRemoved")}</button>{/if}
    <button class="button primary" data-autofocus onclick={onclose}>{t("done")}</button>
  {/snippet}
</Dialog>

<style>
  li {
    padding: 10px 0;
    border-top: 1px solid var(--line);
  }
  .about {
    flex: 1 1 300px;
    min-width: 0;
  }
</style>
