<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import FileDown from "@lucide/svelte/icons/file-down";
  import { untrack } from "svelte";
  import { api, at, call, type Site } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { shortAddress, t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { onCommands } from "../shell/commands.svelte";
  import { openInBrowser } from "../shell/desktop";
  import type { ReadRoute } from "../shell/routes";
  import { revisionOf } from "../site/status";
  import Empty from "../ui/Empty.svelte";
  import { Bookmarks } from "./bookmarks.svelte";
  import CopyBar from "./CopyBar.svelte";
  import FindBar from "./FindBar.svelte";
  import Frame from "./Frame.svelte";
  import { lastPlace, Reading, type Visit } from "./reading.svelte";
  import Sidebar from "./Sidebar.svelte";
  import Toolbar from "./Toolbar.svelte";
  import Unsaved from "./Unsaved.svelte";
  import { sourceOf, viewerFor } from "./viewer";

  let { site, route }: { site: Site; route: ReadRoute } = $props();

  // Each site gets a reader of its own.
  const reading = new Reading(untrack(() => site));
  const bookmarks = new Bookmarks(reading.site.id);
  const located = new Load<Visit>(async (signal) => {
    const asked = route;
    const url = asked.url ?? lastPlace(reading.site)?.url;
    return {
      route: asked,
      place: await call(api.GET("/api/sites/{site}/locate", { ...at(asked.site, { url }), signal })),
    };
  });
  const visit = $derived(located.value);
  const viewer = $derived(visit && viewerFor(visit.place));
  const cleanTheme = $derived(app.settings.readingView ? app.theme : undefined);
  const page = $derived(visit && { source: sourceOf(visit.place, visit.route.capture, cleanTheme) });
  const zoom = $derived(app.settings.zoom);
  const revision = $derived(revisionOf(site));

  let frame = $state<Frame>();
  let findBar = $state<FindBar>();
  let showsSidebar = $state(innerWidth >= 1100);
  reading.send = (message) => frame?.send(message);

  $effect.pre(() => visit && untrack(() => reading.arrive(visit)));
  $effect(() => untrack(() => reading.send)({ type: "zoom", factor: zoom }));

  // A page that was not saved may be by now.
  $effect(() => {
    void revision;
    if (untrack(() => viewer) === "unsaved") located.refresh();
  });

  onCommands({ contents: () => (showsSidebar = !showsSidebar) });
</script>

<Toolbar
  {site}
  {reading}
  {bookmarks}
  place={visit?.place}
  bind:showsSidebar
  onfind={() => findBar?.open()}
  onleave={() => frame?.focus()}
/>
<div class="body">
  {#if showsSidebar}<Sidebar {site} {reading} {bookmarks} />{/if}
  <main>
    <h1 class="unseen">{reading.title || site.title}</h1>
    {#if visit?.place.saved}<CopyBar {visit} />{/if}
    <div class="view">
      {#if located.error}
        <Empty icon={CircleAlert} title={t("cannotOpen")} text={located.error} />
      {:else if visit && page}
        {#if viewer === "page"}
          <Frame bind:this={frame} {page} onmessage={reading.receive} />
          <FindBar bind:this={findBar} {reading} onclose={() => frame?.focus()} />
          <div class="position" style:scale="{reading.fraction} 1"></div>
        {:else if viewer === "pdf"}
          <!-- No engine shows a PDF in a sandbox. It is still on the reader's origin, apart from the app. -->
          {#key page.source}<iframe title={t("savedDocument")} src={page.source}></iframe>{/key}
        {:else if viewer === "file"}
          <Empty icon={FileDown} title={shortAddress(visit.place.url).split("/").pop() ?? ""} text={t("fileText")}>
            <button class="button primary" onclick={() => openInBrowser(page.source)}>{t("getFile")}</button>
          </Empty>
        {:else}
          <Unsaved {site} place={visit.place} />
        {/if}
      {/if}
    </div>
  </main>
</div>

<style>
  .body {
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
  iframe {
    flex: 1;
    border: 0;
  }
  .position {
    position: absolute;
    z-index: 2;
    inset: 0 0 auto;
    height: 2px;
    background: var(--chart-2);
    transform-origin: left;
  }
</style>
