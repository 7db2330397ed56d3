<script lang="ts">
  import Hourglass from "@lucide/svelte/icons/hourglass";
  import Pause from "@lucide/svelte/icons/pause";
  import Play from "@lucide/svelte/icons/play";
  import type { Site } from "../api/client";
  import { duration, number, plain, shortAddress, size, t } from "../i18n/index.svelte";
  import { signInMayHelp } from "../save/walls";
  import Notice from "../ui/Notice.svelte";
  import Progress from "../ui/Progress.svelte";
  import { cancel, changeOptions, openChoices, openSignIn, pause, remove, resume, update } from "./actions";
  import { asksAboutTakeover, fractionDone, isAtWork, statusOf } from "./status";

  let { site }: { site: Site } = $props();
  const progress = $derived(site.progress);
  const code = $derived(site.stopped?.code ?? "");
  const atWork = $derived(isAtWork(site));
  const reachedLimit = $derived(["size_reached", "pages_reached"].includes(code));

  async function acceptCertificate() {
    if (!(await changeOptions(site, { certificate: site.stopped?.certificate }))) return;
    await (site.state === "done" ? update(site) : resume(site));
  }
</script>

{#snippet remedies()}
  {#if site.stopped?.certificate}
    <button class="button" title={t("certificateRisk")} onclick={acceptCertificate}>
      {t("saveDespiteCertificate")}
    </button>
  {/if}
  {#if signInMayHelp(code)}<button class="button" onclick={() => openSignIn(site)}>{t("signInEllipsis")}</button>{/if}
  {#if reachedLimit || ["site_blocks", "too_many_requests", "host_resting"].includes(code)}
    <button class="button" onclick={() => openChoices(site)}>{t("changeOptions")}</button>
  {/if}
{/snippet}

{#if asksAboutTakeover(site)}
  <Notice tone="caution" title={t("takenOverTitle")} message={site.stopped?.text ?? ""}>
    <button class="button primary" onclick={() => cancel(site)}>{t("keepMyCopy")}</button>
    <button class="button" onclick={() => update(site)}>{t("checkAgain")}</button>
    <button class="button" onclick={() => openSignIn(site)}>{t("signInEllipsis")}</button>
    <button class="button" onclick={() => update(site, true)}>{t("updateAnyway")}</button>
  </Notice>
{:else if atWork || site.state === "paused"}
  <section class="panel stack" aria-label={t("progress")}>
    <div class="row wrap">
      {#if atWork}
        <dl class="figures">
          <div>
            <dt>{t(site.updating ? "pagesChecked" : "pagesDone")}</dt>
            <dd>{number(progress?.saved ?? 0)}</dd>
          </div>
          <div>
            <dt>{t("pagesToGo")}</dt>
            <dd>{progress?.queued ? number(progress.queued) : "–"}</dd>
          </div>
          <div>
            <dt>{t("sizeSoFar")}</dt>
            <dd>{size(site.bytes)}</dd>
          </div>
          <div>
            <dt>{t("timeLeft")}</dt>
            <dd>{progress?.secondsLeft ? duration(progress.secondsLeft) : "–"}</dd>
          </div>
        </dl>
      {:else}
        <p class="why">
          {plain(site.stopped?.text ?? "")}
          {#if progress?.willResume}{t(code === "site_away" ? "resumesWhenBack" : "resumesByItself")}{/if}
        </p>
        {@render remedies()}
      {/if}
      <button class={["button", { primary: !atWork }]} onclick={() => (atWork ? pause(site) : resume(site))}>
        {#if atWork}<Pause size={16} />{t("pause")}{:else}<Play size={16} />{t(
            reachedLimit ? "keepGoing" : "resume",
          )}{/if}
      </button>
      <button class="button quiet" onclick={() => cancel(site)}>
        {t(site.updating ? "cancelUpdate" : reachedLimit ? "keepWhatIHave" : "cancel")}
      </button>
    </div>
    {#if atWork}
      <Progress
        label={t(statusOf(site).label)}
        fraction={site.state === "queued" ? 0 : fractionDone(site)}
        resting={site.state === "queued"}
      />
      <p class="now row wrap muted small">
        {#if site.state === "queued"}
          <Hourglass size={14} />{t("waitsItsTurn")}
        {:else if progress?.download}
          {const { files, largest, bytes, totalBytes } = $derived(progress.download)}
          <span dir="auto" class="clip grow">
            {files > 1 ? t("largeFiles", { count: files }) : shortAddress(largest)}
          </span>
          {t("downloadedOf", { done: size(bytes), total: size(totalBytes) })}
        {:else}
          <span dir="auto" class="clip grow">{progress?.current ? shortAddress(progress.current) : t("starting")}</span>
          {#if progress?.waiting}<Hourglass size={14} />{plain(progress.waiting.text)}{/if}
        {/if}
      </p>
    {/if}
  </section>
{:else if site.stopped}
  {const done = $derived(site.state === "done")}
  <Notice
    tone={site.state === "failed" ? "danger" : "caution"}
    title={done ? t("updateFailedTitle") : site.state === "failed" ? t("saveFailedTitle") : undefined}
    message={site.stopped.text}
  >
    {@render remedies()}
    <button class="button" onclick={() => (done ? update(site) : resume(site))}>
      {t(site.state === "cancelled" ? "resume" : "tryAgain")}
    </button>
    {#if site.pages === 0}<button class="button" onclick={() => remove(site)}>{t("remove")}</button>{/if}
  </Notice>
{/if}

<style>
  dl {
    display: flex;
    flex: 1 1 auto;
    flex-wrap: wrap;
    gap: 8px 40px;
  }
  dl div {
    display: flex;
    flex-direction: column-reverse;
    min-width: 64px;
  }
  dt {
    color: var(--muted);
    font-size: 12.5px;
  }
  dd {
    font-size: 20px;
    font-weight: 550;
    line-height: 1.3;
    white-space: nowrap;
  }
  .why {
    flex: 1 1 260px;
    margin-inline-end: 16px;
  }
  .now {
    margin: -6px 0 -4px;
  }
</style>
