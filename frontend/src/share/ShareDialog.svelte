<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import { untrack } from "svelte";
  import { Action } from "../api/action.svelte";
  import { api, call } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { copyText } from "../shell/desktop";
  import Dialog from "../ui/Dialog.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import Notice from "../ui/Notice.svelte";
  import Select from "../ui/Select.svelte";
  import QrCode from "./QrCode.svelte";
  import { stopSharing } from "./sharing";

  let { suggested, onclose }: { suggested?: string; onclose: () => void } = $props();
  const loopback = "127.0.0.1";
  const standing = new Load((signal) => call(api.GET("/api/share", { signal }))).follow(() =>
    JSON.stringify(app.state?.sharing),
  );
  const asking = new Action();
  let ticked = $state(
    untrack(() => [...new Set([app.state?.sharing?.sites, suggested].flat().filter((id) => id !== undefined))]),
  );
  let network = $state<string>();

  const sharing = $derived(standing.value?.sharing);
  const sites = $derived(app.sites.filter(({ id, pages }) => pages > 0 || ticked.includes(id)));
  const chosen = $derived(sites.map(({ id }) => id).filter((id) => ticked.includes(id)));
  const added = $derived(chosen.filter((id) => !sharing?.sites.includes(id)));
  const isChanged = $derived(!sharing || added.length > 0 || chosen.length !== sharing.sites.length);
  const warnedOf = $derived(sites.filter(({ id }) => added.includes(id) && standing.value?.private.includes(id)));
  const networks = $derived([
    ...(standing.value?.networks ?? []).map(({ name, address }) => [address, `${name} (${address})`] as const),
    [loopback, t("onlyThisComputer")] as const,
  ]);
  const listen = $derived(network ?? networks[0]?.[0] ?? loopback);

  function share() {
    const signedIn = chosen.some((id) => standing.value?.private.includes(id));
    return asking.run(async () => {
      standing.value = await call(api.PUT("/api/share", { body: { sites: chosen, listen, signedIn } }));
    });
  }
</script>

<Dialog title={t("shareTitle")} width={520} {onclose}>
  {#if sharing}
    <QrCode rows={sharing.qr} />
    <div class="address row">
      <output aria-label={t("address")}>{sharing.address}</output>
      <IconButton icon={Copy} label={t("copyAddress")} onclick={() => copyText(sharing.address)} />
    </div>
    <p>{t("scanToRead")} <span class="muted">{t("shareTrouble")}</span></p>
  {:else}
    <p class="muted">{t("shareText")}</p>
  {/if}
  <fieldset class="stack tight">
    <legend>{t("sitesToShare")}</legend>
    {#each sites as { id, title } (id)}
      <label class="row">
        <input type="checkbox" value={id} bind:group={ticked} /><span dir="auto" class="clip">{title}</span>
      </label>
    {/each}
  </fieldset>
  {#if standing.value && !sharing}
    <label class="row">
      <span class="grow">{t("shareNetwork")}</span>
      <Select choices={networks} bind:value={() => listen, (address) => (network = address)} />
    </label>
    {#if networks.length === 1}<Notice tone="caution" message={t("shareNoNetwork")} />{/if}
  {/if}
  {#each warnedOf as { id, title } (id)}<Notice tone="caution" message={t("sharePrivate", { title })} />{/each}
  {#if asking.error || standing.error}<Notice tone="danger" message={asking.error || standing.error} />{/if}
  {#snippet actions()}
    {#if sharing}<button class="button" onclick={() => stopSharing().then(onclose)}>{t("stopSharing")}</button>{/if}
    {#if isChanged}
      <button class="button primary" disabled={!standing.value || chosen.length === 0} onclick={share}>
        {t(warnedOf.length > 0 ? "shareAnyway" : sharing ? "changeShared" : "startSharing")}
      </button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .address {
    justify-content: center;
  }
  output {
    font: 600 clamp(14px, 3.6vw, 21px) var(--mono);
    user-select: all;
  }
  legend {
    margin-bottom: 6px;
  }
</style>
