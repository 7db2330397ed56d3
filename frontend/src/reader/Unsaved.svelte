<script lang="ts">
  import CloudOff from "@lucide/svelte/icons/cloud-off";
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import type { Schema, Site } from "../api/client";
  import { plain, t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { openInBrowser } from "../shell/desktop";
  import { router } from "../shell/router.svelte";
  import { saveAnyway } from "../site/actions";
  import { isAtWork } from "../site/status";
  import Empty from "../ui/Empty.svelte";
  import { autofocus } from "../ui/modal";

  let { site, place }: { site: Site; place: Schema<"Location"> } = $props();
  const coming = $derived(place.outcome === "queued" && isAtWork(site));
  const elsewhere = $derived(
    new URL(place.url).host.replace(/^www\./, "") !== new URL(site.startUrl).host.replace(/^www\./, ""),
  );
  const why = $derived.by(() => {
    if (place.outcome === "queued") return t(coming ? "comingText" : "notReachedText");
    return place.outcome === "unmet" ? t(elsewhere ? "otherSiteText" : "unmetText") : plain(place.reason?.text ?? "");
  });
</script>

<Empty icon={coming ? Hourglass : CloudOff} title={t(coming ? "comingTitle" : "unsavedTitle")} text={why}>
  {#if router.canGoBack}<button class="button" onclick={router.back} {@attach autofocus}>{t("goBack")}</button>{/if}
  <button class="button" onclick={() => openInBrowser(place.url)}>{t("openOnline")}</button>
  {#if place.canSave && !coming && !app.about?.standalone}
    <button class="button primary" onclick={() => saveAnyway(site, place.url)}>{t("saveThisPage")}</button>
  {/if}
</Empty>
