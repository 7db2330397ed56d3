<script lang="ts">
  import type { Site } from "../api/client";
  import { day, shortAddress, size, t } from "../i18n/index.svelte";
  import { href } from "../shell/routes";
  import { cancel, siteMenu } from "../site/actions";
  import { describeFailures } from "../site/gaps";
  import Picture from "../site/Picture.svelte";
  import { asksAboutTakeover, failedShare, fractionDone, statusOf } from "../site/status";
  import Menu from "../ui/Menu.svelte";
  import Progress from "../ui/Progress.svelte";

  let { site }: { site: Site } = $props();
  const status = $derived(statusOf(site));
  // Most sites have a few dead links, which are no news.
  const worthTelling = 0.05;
</script>

<li>
  <Picture {site} />
  <div class="about">
    <h2 dir="auto">
      <a href={href({ screen: site.pages > 0 ? "read" : "site", site: site.id })} title={site.title}>{site.title}</a>
    </h2>
    <p dir="auto" class="muted small clip">{shortAddress(site.startUrl)}</p>
    <div class="foot row">
      <p class="muted small figures clip grow">
        {#if site.pages > 0}{t("pageCount", { count: site.pages })} · {size(site.bytes)} ·{/if}
        {day(site.updatedAt)}
      </p>
      <span class="above"><Menu label={t("actionsFor", { title: site.title })} items={siteMenu(site, "card")} /></span>
    </div>
  </div>
  {#if asksAboutTakeover(site)}
    <div class="question" role="group" aria-label={t(status.label)}>
      <p>{t("takenOverCard")}</p>
      <div class="row wrap">
        <button class="button compact primary" onclick={() => cancel(site)}>{t("keepMyCopy")}</button>
        <a class="button compact" href={href({ screen: "site", site: site.id })}>{t("lookCloser")}</a>
      </div>
    </div>
  {:else if status.label !== "stateDone"}
    <a class="status chip {status.tone}" href={href({ screen: "site", site: site.id })}>{t(status.label)}</a>
  {:else if failedShare(site) >= worthTelling}
    <a class="status chip caution" href={href({ screen: "site", site: site.id })}>
      {describeFailures(site.lacks)}
    </a>
  {/if}
  {#if site.state === "running"}
    <div class="progress"><Progress label={t(status.label)} fraction={fractionDone(site)} /></div>
  {/if}
</li>

<style>
  li {
    position: relative;
    display: grid;
    grid-template: auto 1fr / minmax(0, 1fr);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: var(--shadow);
    --picture-radius: 13px 13px 0 0;
  }
  li:hover {
    border-color: var(--edge);
  }
  .about {
    display: flex;
    flex-direction: column;
    padding: 13px 16px 6px;
    border-top: 1px solid var(--line);
  }
  h2,
  h2:lang(zh) {
    display: -webkit-box;
    margin-bottom: 2px;
    overflow: hidden;
    font-size: 19px;
    font-weight: 500;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  h2 a {
    outline: none;
    color: inherit;
    text-decoration: none;
  }
  /* The title's link covers the card. */
  h2 a::after {
    content: "";
    position: absolute;
    inset: -1px;
    border-radius: var(--radius-large);
  }
  h2 a:focus-visible::after {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  .foot {
    margin-block: auto 0;
    margin-inline: 0 -10px;
    padding-top: 4px;
  }
  .above {
    position: relative;
    display: flex;
  }
  .status {
    position: absolute;
    top: 10px;
    inset-inline-start: 10px;
    min-height: 26px;
    box-shadow: 0 1px 4px #0003;
    text-decoration: none;
  }
  .question {
    position: absolute;
    inset: 10px 10px auto;
    display: grid;
    gap: 8px;
    padding: 10px 12px;
    border-radius: 10px;
    background: var(--caution-soft);
    box-shadow: 0 1px 4px #0003;
  }
  .progress {
    position: absolute;
    inset: 0 0 auto;
    display: grid;
    align-content: end;
    aspect-ratio: 16 / 10;
    padding: 10px;
    pointer-events: none;
  }
</style>
