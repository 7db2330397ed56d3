<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import History from "@lucide/svelte/icons/history";
  import { moment, plain, t } from "../i18n/index.svelte";
  import { router } from "../shell/router.svelte";
  import { href } from "../shell/routes";
  import Select from "../ui/Select.svelte";
  import type { Visit } from "./reading.svelte";

  let { visit }: { visit: Visit } = $props();
  const { place, route } = $derived(visit);
  const earlier = $derived(place.versions.slice(1).find(({ capture }) => capture === route.capture));
  const show = (capture: number | undefined) =>
    router.go({ screen: "read", site: route.site, url: place.url, capture });
</script>

{#if earlier}
  <div class="row">
    <History size={16} />
    <p class="grow">{t("readingEarlier")}</p>
    <Select
      aria-label={t("earlierVersions")}
      choices={place.versions.map(({ capture, capturedAt }) => [capture, moment(capturedAt)] as const)}
      bind:value={() => earlier.capture, show}
    />
    <button class="button" onclick={() => show(undefined)}>{t("showLatest")}</button>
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
    padding: 7px 10px 7px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--caution-soft);
  }
</style>
