<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import FileDown from "@lucide/svelte/icons/file-down";
  import { untrack } from "svelte";
  import { api, at, call, type Site } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { onCommands } from "../shell/commands.svelte";
  import { openInBrowser } from "../shell/desktop";
  import { router } from "../shell/router.svelte";
  import type { ReadRoute } from "../shell/routes";
  import { onMac } from "../shell/shortcuts";
  import { isAtWork, revisionOf } from "../site/status";
  import Empty from "../ui/Empty.svelte";
  import { autofocus } from "../ui/modal";
  import CopyBar from "./CopyBar.svelte";
  import FindBar from "./FindBar.svelte";
  import Frame from "./Frame.svelte";
  import { narrow } from "./narrow";
  import NoteDialog from "./NoteDialog.svelte";
  import { lastPlace, Reading, type Visit } from "./reading.svelte";
  import ResultBar from "./ResultBar.svelte";
  import SelectionBar from "./SelectionBar.svelte";
  import Sidebar from "./Sidebar.svelte";
  import Toolbar from "./Toolbar.svelte";
  import Unsaved from "./Unsaved.svelte";
  import { getFile, isFramed, sourceOf, viewerFor } from "./viewer";

  let { site, route }: { site: Site; route: ReadRoute } = $props();

  // Each site gets a reader of its own.
  const reading = new Reading(untrack(() => site));
  const located = new Load<Visit | undefined>(async (signal) => {
    const asked = route;
    const url = asked.url ?? lastPlace(reading.site)?.url;
    const place = await call(api.GET("/api/sites/{site}/locate", { ...at(asked.site, { url }), signal }));
    // A site's own start page is never looked for elsewhere, nor is one that it is about to save.
    const isComing = place.outcome === "queued" && isAtWork(site);
    if (!place.heldBy || !asked.url || isComing) return { route: asked, place };
    router.redirect({ ...asked, site: place.heldBy, url: place.url });
  });
  const visit = $derived(located.value);
  const viewer = $derived(visit && viewerFor(visit.place));
  // These are apart so that a change which can't show in the page doesn't load it again.
  const readingView = $derived(app.settings.readingView && viewer === "page");
  const theme = $derived(readingView || viewer === "pdf" ? app.theme : "light");
  const page = $derived.by(() => {
    const frame = untrack(() => router.spot?.anchor?.frames?.[0]?.url);
    return visit && { source: sourceOf(visit.place, visit.route.capture, { theme, readingView, frame }).href };
  });
  const zoom = $derived(app.settings.zoom);
  const revision = $derived(revisionOf(site));

  let frame = $state<Frame>();
  let findBar = $state<FindBar>();
  let showsSidebar = $state(innerWidth >= 1100);
  reading.send = (message) => frame?.send(message);

  /** On a narrow screen the sidebar lies over the page. */
  const uncover = () => narrow.current && (showsSidebar = false);

  $effect.pre(() => visit && untrack(() => (uncover(), reading.arrive(visit))));
  $effect(() => untrack(() => reading.send)({ type: "zoom", factor: zoom }));
  $effect(() => {
    const marks = reading.pageMarks;
    if (reading.loads > 0) untrack(() => reading.send({ type: "marks", marks }));
  });

  // A page that was not saved may be by now.
  $effect(() => {
    void revision;
    if (untrack(() => viewer) === "unsaved") located.refresh();
  });

  function print() {
    if (!visit || !page || !isFramed(visit.place)) return;
    if (!app.about?.window || !onMac()) return reading.send({ type: "print" });
    // A Mac's web view can't print a frame, so the browser is asked to.
    const source = viewer === "pdf" ? sourceOf(visit.place, visit.route.capture) : new URL(page.source);
    source.searchParams.set("print", "");
    openInBrowser(source.href);
  }

  onCommands({ contents: () => (showsSidebar = !showsSidebar), print });
</script>

<Toolbar
  {site}
  {reading}
  {visit}
  bind:showsSidebar
  onfind={() => findBar?.open()}
  onprint={print}
  onleave={() => frame?.focus()}
/>
<div class="body">
  {#if showsSidebar}<Sidebar {site} {reading} onjump={uncover} />{/if}
  <main inert={showsSidebar && narrow.current}>
    <h1 class="unseen">{reading.title || site.title}</h1>
    <ResultBar />
    {#if visit?.place.saved}<CopyBar {visit} />{/if}
    <div class="view">
      {#if located.error}
        <Empty icon={CircleAlert} title={t("cannotOpen")} text={located.error} />
      {:else if visit && page}
        {#if isFramed(visit.place)}
          {const title = $derived(t(viewer === "pdf" ? "savedDocument" : "savedPage"))}
          <Frame bind:this={frame} {page} {title} onmessage={reading.receive} />
          <SelectionBar {reading} />
          <FindBar bind:this={findBar} {reading} onclose={() => frame?.focus()} />
          <div class="position" style:scale="{reading.spot.scroll} 1"></div>
        {:else if viewer === "file"}
          <Empty icon={FileDown} title={visit.place.filename ?? ""} text={t("fileText")}>
            <button
              class="button primary"
              onclick={() => getFile(visit.place, visit.route.capture)}
              {@attach autofocus}
            >
              {t("getFile")}
            </button>
          </Empty>
        {:else}
          <Unsaved {site} place={visit.place} />
        {/if}
      {/if}
    </div>
  </main>
</div>
{#if reading.marks.editing}<NoteDialog marks={reading.marks} mark={reading.marks.editing} />{/if}

<style>
  .body {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
  }
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .view {
    position: relative;
    display: flex;
    flex: 1;
  }
  .position {
    position: absolute;
    z-index: 2;
    inset: 0 0 auto;
    height: 2px;
    background: var(--chart-2);
    transform-origin: var(--start);
  }
</style>
