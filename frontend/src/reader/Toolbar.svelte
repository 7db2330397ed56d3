<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import ArrowRight from "@lucide/svelte/icons/arrow-right";
  import Bookmark from "@lucide/svelte/icons/bookmark";
  import BookOpenText from "@lucide/svelte/icons/book-open-text";
  import LayoutGrid from "@lucide/svelte/icons/layout-grid";
  import PanelLeft from "@lucide/svelte/icons/panel-left";
  import Search from "@lucide/svelte/icons/search";
  import TextSearch from "@lucide/svelte/icons/text-search";
  import ZoomIn from "@lucide/svelte/icons/zoom-in";
  import ZoomOut from "@lucide/svelte/icons/zoom-out";
  import type { Site } from "../api/client";
  import { shortAddress, t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { onCommands } from "../shell/commands.svelte";
  import { dialogs } from "../shell/dialogs.svelte";
  import { router } from "../shell/router.svelte";
  import { href } from "../shell/routes";
  import { shortcutLabel as keys } from "../shell/shortcuts";
  import { isAtWork, statusOf } from "../site/status";
  import IconButton from "../ui/IconButton.svelte";
  import Menu from "../ui/Menu.svelte";
  import { narrow } from "./narrow";
  import { pageMenu } from "./pageMenu";
  import type { Reading, Visit } from "./reading.svelte";
  import { isFramed, nextZoom, viewerFor } from "./viewer";

  interface Props {
    site: Site;
    reading: Reading;
    visit?: Visit;
    showsSidebar: boolean;
    onfind: () => void;
    onprint: () => void;
    onleave: () => void;
  }
  let { site, reading, visit, showsSidebar = $bindable(), onfind, onprint, onleave }: Props = $props();

  let field: HTMLInputElement;
  let typed = $derived(shortAddress(reading.address));
  const place = $derived(visit?.place);
  const notFramed = $derived(!place || !isFramed(place));
  const notAPage = $derived(!place || viewerFor(place) !== "page");
  const marked = $derived(Boolean(reading.bookmark));
  const zoom = $derived(app.settings.zoom);

  const commands = {
    address: () => field.focus(),
    leavePage: () => (document.activeElement instanceof HTMLIFrameElement ? field.focus() : onleave()),
    bookmark: () => reading.toggleBookmark(),
    highlight: () => reading.highlight(true),
    readingView: () => app.change({ readingView: !app.settings.readingView }),
    zoomIn: () => app.change({ zoom: nextZoom(zoom, 1) }),
    zoomOut: () => app.change({ zoom: nextZoom(zoom, -1) }),
    zoomReset: () => app.change({ zoom: 1 }),
  };
  onCommands(commands);

  /** What a narrow toolbar has no room for. */
  const overflow = $derived(
    [
      router.canGoForward && { label: t("forward"), icon: ArrowRight, run: router.forward },
      !notFramed && { label: t("findInPage"), icon: TextSearch, run: onfind },
      !notAPage && {
        label: t(app.settings.readingView ? "pageAsSaved" : "readingView"),
        icon: BookOpenText,
        run: commands.readingView,
      },
      !notFramed && { label: t("zoomIn"), icon: ZoomIn, run: commands.zoomIn },
      !notFramed && { label: t("zoomOut"), icon: ZoomOut, run: commands.zoomOut },
    ].filter((item) => item !== false),
  );
  const items = $derived([...(narrow.current ? overflow : []), ...pageMenu(site, reading.address, visit, onprint)]);

  /** What is plainly not an address is searched for. */
  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    const text = typed.trim();
    const { protocol, host } = new URL(site.startUrl);
    onleave();
    if (/^(https?:\/\/|\/)/i.test(text)) reading.open(text);
    else if (text.startsWith(shortAddress(`http://${host}`)) || /^\S+\.\S+\//.test(text))
      reading.open(`${protocol}//${text}`);
    else if (text) dialogs.open = { kind: "search", query: text };
  }
</script>

<header class="row">
  {#if !app.about?.standalone}
    <a class="button quiet" href="#/">
      <LayoutGrid size={17} /><span class={{ unseen: narrow.current }}>{t("library")}</span>
    </a>
  {/if}
  <IconButton
    icon={PanelLeft}
    label={t("sidebar")}
    shortcut={keys("contents")}
    pressed={showsSidebar}
    onclick={() => (showsSidebar = !showsSidebar)}
  />
  <IconButton
    icon={ArrowLeft}
    label={t("back")}
    shortcut={keys("back")}
    disabled={!router.canGoBack}
    onclick={router.back}
  />
  {#if !narrow.current}<IconButton
      icon={ArrowRight}
      label={t("forward")}
      shortcut={keys("forward")}
      disabled={!router.canGoForward}
      onclick={router.forward}
    />{/if}
  <form class="row grow" {onsubmit}>
    <input
      dir="auto"
      class="grow clip"
      aria-label={t("address")}
      spellcheck="false"
      bind:this={field}
      bind:value={typed}
      onfocus={() => field.select()}
      onblur={() => (typed = shortAddress(reading.address))}
    />
    {#if isAtWork(site) && !narrow.current}<a class="chip good" href={href({ screen: "site", site: site.id })}>
        {t(statusOf(site).label)}
      </a>{/if}
    <IconButton
      icon={Bookmark}
      label={t("bookmark")}
      shortcut={keys("bookmark")}
      pressed={marked}
      filled={marked}
      disabled={!place?.saved}
      onclick={commands.bookmark}
    />
  </form>
  {#if !narrow.current}<IconButton
      icon={ZoomOut}
      label={t("zoomOut")}
      shortcut={keys("zoomOut")}
      disabled={notFramed}
      onclick={commands.zoomOut}
    />
    {#if zoom !== 1}
      <button class="button quiet compact figures" title={t("zoomReset")} onclick={commands.zoomReset}>
        {Math.round(zoom * 100)}%
      </button>
    {/if}
    <IconButton
      icon={ZoomIn}
      label={t("zoomIn")}
      shortcut={keys("zoomIn")}
      disabled={notFramed}
      onclick={commands.zoomIn}
    />
    <IconButton
      icon={BookOpenText}
      label={t("readingView")}
      shortcut={keys("readingView")}
      pressed={app.settings.readingView}
      disabled={notAPage}
      onclick={commands.readingView}
    />
    <IconButton
      icon={TextSearch}
      label={t("findInPage")}
      shortcut={keys("find")}
      disabled={notFramed}
      onclick={onfind}
    />{/if}
  <button class="button quiet" title={keys("search")} onclick={() => (dialogs.open = { kind: "search" })}>
    <Search size={17} /><span class={{ unseen: narrow.current }}>{t("search")}</span>
  </button>
  <Menu label={t("moreActions")} {items} />
</header>

<style>
  header {
    flex: none;
    gap: 2px;
    height: 52px;
    padding: 0 10px;
    border-bottom: 1px solid var(--line);
  }
  form {
    gap: 2px;
    margin: 0 10px;
    border-radius: 9px;
    background: var(--sunken);
  }
  form :global(.button.quiet[aria-pressed="true"]) {
    background: none;
  }
  input {
    height: 34px;
    padding: 0 12px;
    border: 0;
    border-radius: 9px;
    outline-offset: -1px;
    background: none;
    color: var(--muted);
    font-size: 13.5px;
  }
  input:focus {
    color: var(--ink);
  }
  .chip {
    text-decoration: none;
  }
  @media (max-width: 720px) {
    header {
      gap: 0;
      padding: 0 4px;
    }
    form {
      margin: 0 4px;
    }
    input {
      padding-inline-end: 0;
    }
  }
</style>
