<script lang="ts">
  import BookOpen from "@lucide/svelte/icons/book-open";
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import Share from "@lucide/svelte/icons/share";
  import type { Site } from "../api/client";
  import { day, shortAddress, size, t } from "../i18n/index.svelte";
  import { href, siteTabs, type SiteRoute } from "../shell/routes";
  import Menu from "../ui/Menu.svelte";
  import { autofocus } from "../ui/modal";
  import { openExport, siteMenu, update } from "./actions";
  import Changes from "./Changes.svelte";
  import { describeFailures } from "./gaps";
  import Job from "./Job.svelte";
  import Picture from "./Picture.svelte";
  import SiteOptions from "./SiteOptions.svelte";
  import { statusOf } from "./status";
  import Summary from "./Summary.svelte";

  let { site, tab }: { site: Site; tab: NonNullable<SiteRoute["tab"]> } = $props();
  const status = $derived(statusOf(site));
  const tabLabels = { summary: "whatIsSaved", changes: "whatChanged", options: "siteOptions" } as const;
</script>

<div class="page stack" style:--width="940px">
  <a class="back button quiet" href="#/"><ChevronLeft size={16} />{t("library")}</a>
  <div class="top">
    <div class="frame"><Picture {site} /></div>
    <div class="stack tight">
      <h1 dir="auto" tabindex="-1" {@attach autofocus}>{site.title}</h1>
      <p dir="auto" class="muted clip">{shortAddress(site.startUrl)}</p>
      <p class="row wrap muted figures">
        <span class="chip {status.tone}" role="status">{t(status.label)}</span>
        {#if site.pages > 0}{t("pageCount", { count: site.pages })} · {size(site.bytes)} · {day(site.updatedAt)}{/if}
        {#if status.label === "stateDone" && status.tone === "caution"}· {describeFailures(site.lacks)}{/if}
      </p>
      <div class="actions row wrap">
        {#if site.pages > 0}
          <a class="button primary" href={href({ screen: "read", site: site.id })}>
            <BookOpen size={16} />{t(site.place ? "continueReading" : "read")}
          </a>
          <button class="button" onclick={() => openExport(site)}><Share size={16} />{t("exportEllipsis")}</button>
        {:else}
          <button class="button primary" disabled><BookOpen size={16} />{t("read")}</button>
        {/if}
        {#if site.state === "done"}
          <button class="button" onclick={() => update(site)}><RefreshCw size={16} />{t("update")}</button>
        {/if}
        <Menu label={t("moreActions")} items={siteMenu(site, "page")} />
      </div>
    </div>
  </div>
  <Job {site} />
  <nav class="tabs" aria-label={t("aboutSite")}>
    {#each siteTabs as name (name)}
      <a href={href({ screen: "site", site: site.id, tab: name })} aria-current={name === tab ? "page" : undefined}>
        {t(tabLabels[name])}
      </a>
    {/each}
  </nav>
  {#if tab === "summary"}<Summary {site} />{:else if tab === "changes"}<Changes {site} />{:else}<SiteOptions
      {site}
    />{/if}
</div>

<style>
  .page {
    gap: 18px;
    padding-top: 14px;
  }
  .back {
    justify-self: start;
    margin-block: 0 -6px;
    margin-inline: -14px 0;
    gap: 2px;
  }
  .top {
    display: grid;
    grid-template-columns: 232px minmax(0, 1fr);
    align-items: center;
    gap: 28px;
  }
  .frame {
    border: 1px solid var(--line);
    border-radius: 10px;
    box-shadow: var(--shadow);
  }
  h1 {
    display: -webkit-box;
    margin-bottom: -4px;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .actions {
    margin-top: 10px;
  }
  @media (max-width: 600px) {
    .top {
      grid-template-columns: minmax(0, 1fr);
    }
    .frame {
      display: none;
    }
  }
</style>
