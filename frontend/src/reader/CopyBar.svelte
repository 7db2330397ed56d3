<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import History from "@lucide/svelte/icons/history";
  import { moment, plain, t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { router } from "../shell/router.svelte";
  import { href } from "../shell/routes";
  import { putInFront } from "../site/versions";
  import Select from "../ui/Select.svelte";
  import type { Visit } from "./reading.svelte";

  let { visit }: { visit: Visit } = $props();
  const { place, route } = $derived(visit);
  const earlier = $derived(place.versions.slice(1).find(({ capture }) => capture === route.capture));
  const isSetBack = $derived(place.versions.some(({ capture }) => capture > (place.versions[0]?.capture ?? 0)));
  const show = (capture: number | undefined) =>
    router.go({ screen: "read", site: route.site, url: place.url, capture });
  const use = async (capture: number) => (await putInFront(route.site, capture)) && show(undefined);
</script>

{#snippet choices(capture: number)}
  {#if !app.about?.standalone && !app.about?.readOnly}
    <button class="button" onclick={() => use(capture)}>{t("useThisVersion")}</button>
  {/if}
  <button class="button" onclick={() => show(undefined)}>
    {t(isSetBack || capture === place.heldBack?.capture ? "showMine" : "showLatest")}
  </button>
{/snippet}

{#if earlier}
  <div class="row">
    <History size={16} />
    <p class="grow">{t(isSetBack ? "readingOther" : "readingEarlier")}</p>
    <Select
      aria-label={t("earlierVersions")}
      choices={place.versions.map(({ capture, capturedAt }) => [capture, moment(capturedAt)] as const)}
      bind:value={() => earlier.capture, show}
    />
    {@render choices(earlier.capture)}
  </div>
{:else if place.heldBack}
  {const { capture, reason } = $derived(place.heldBack)}
  <div class="row">
    <CircleAlert size={16} />
    {#if capture === route.capture}
      <p class="grow">{t("readingHeldBack")} {plain(reason.text)}</p>
      {@render choices(capture)}
    {:else}
      <p class="grow">{t("heldBackHere")}</p>
      <button class="button" onclick={() => show(capture)}>{t("lookAtIt")}</button>
    {/if}
  </div>
{:else if place.outcome === "gone" || place.outcome === "failed"}
  <div class="row">
    <History size={16} />
    <p class="grow">{t(place.outcome === "gone" ? "readingGone" : "readingFailed")}</p>
  </div>
{:else if place.unbuilt}
  <div class="row">
    <CircleAlert size={16} />
    <p class="grow">{plain(place.unbuilt.text)}</p>
    <a class="button" href={href({ screen: "site", site: route.site })}>{t("whatIsMissing")}</a>
  </div>
{/if}

<style>
  div {
    flex-wrap: wrap;
    padding-block: 7px;
    padding-inline: 16px 10px;
    border-bottom: 1px solid var(--line);
    background: var(--caution-soft);
  }
  p {
    min-width: min(220px, 80%);
  }
</style>
