<script lang="ts">
  import type { Site } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { moment, t } from "../i18n/index.svelte";
  import { href } from "../shell/routes";
  import Notice from "../ui/Notice.svelte";
  import { describeResult, fetchResult, wentBadly } from "./updateResult";

  let { site }: { site: Site } = $props();
  const id = $derived(site.id);
  const last = new Load((signal) => fetchResult(id, signal)).follow(() => `${site.updating} ${site.updates}`);
</script>

{#if last.value?.finishedAt && !site.updating && !site.stopped}
  <Notice
    tone={wentBadly(last.value) ? "caution" : "info"}
    title={t("lastUpdate", { when: moment(last.value.finishedAt) })}
    message={describeResult(last.value)}
  >
    <a class="button" href={href({ screen: "site", site: id, tab: "changes" })}>{t("seeChanges")}</a>
  </Notice>
{/if}
