<script lang="ts">
  import SearchX from "@lucide/svelte/icons/search-x";
  import { tick } from "svelte";
  import ExportDialog from "../export/ExportDialog.svelte";
  import ImportDialog from "../export/ImportDialog.svelte";
  import { t } from "../i18n/index.svelte";
  import Library from "../library/Library.svelte";
  import RemovedDialog from "../library/RemovedDialog.svelte";
  import Reader from "../reader/Reader.svelte";
  import SearchDialog from "../search/SearchDialog.svelte";
  import Settings from "../settings/Settings.svelte";
  import { announceUpdates } from "../site/announce.svelte";
  import ShareBar from "../share/ShareBar.svelte";
  import ShareDialog from "../share/ShareDialog.svelte";
  import ChoicesDialog from "../site/ChoicesDialog.svelte";
  import RenameDialog from "../site/RenameDialog.svelte";
  import SignInAgain from "../site/SignInAgain.svelte";
  import SitePage from "../site/SitePage.svelte";
  import Empty from "../ui/Empty.svelte";
  import { app } from "./app.svelte";
  import { onCommands } from "./commands.svelte";
  import { closeDialog, dialogs } from "./dialogs.svelte";
  import Header from "./Header.svelte";
  import { router } from "./router.svelte";
  import type { Route } from "./routes";

  // An exported program is one site, and has no library.
  const onlySite = $derived(app.about?.standalone ? app.sites[0]?.id : undefined);
  const route = $derived<Route>(
    onlySite && ["library", "site"].includes(router.route.screen) ? { screen: "read", site: onlySite } : router.route,
  );
  const site = $derived("site" in route ? app.site(route.site) : undefined);
  const place = $derived(route.screen + site?.id);
  const open = $derived(dialogs.open);
  const dialogSite = $derived(open && "site" in open ? app.site(open.site) : undefined);

  announceUpdates();
  onCommands({
    search: () => (dialogs.open = { kind: "search" }),
    library: () => router.go({ screen: "library" }),
    settings: () => router.go({ screen: "settings" }),
    back: router.back,
    forward: router.forward,
    import: () => onlySite ?? (dialogs.open = { kind: "import" }),
    export: () => onlySite ?? (site?.pages && (dialogs.open = { kind: "export", site: site.id })),
    async newSite() {
      router.go({ screen: "library" });
      await tick();
      document.getElementById("new-address")?.focus();
    },
  });
</script>

<svelte:head><title>{site ? `${site.title} – Sitekeep` : "Sitekeep"}</title></svelte:head>

{#if app.state?.sharing}<ShareBar count={app.state.sharing.sites.length} />{/if}
{#key place}
  {#if route.screen === "read" && site}
    <Reader {site} {route} />
  {:else}
    <Header />
    <main>
      {#if route.screen === "library"}
        <Library />
      {:else if route.screen === "settings"}
        <Settings />
      {:else if route.screen === "site" && site}
        <SitePage {site} tab={route.tab ?? "summary"} />
      {:else}
        <Empty icon={SearchX} title={t("siteGone")}><a class="button" href="#/">{t("library")}</a></Empty>
      {/if}
    </main>
  {/if}
{/key}

{#if open?.kind === "search"}
  <SearchDialog {site} initial={open.query} onclose={closeDialog} />
{:else if open?.kind === "share"}
  <ShareDialog suggested={open.suggested} onclose={closeDialog} />
{:else if open?.kind === "import"}
  <ImportDialog onclose={closeDialog} />
{:else if open?.kind === "removed"}
  <RemovedDialog onclose={closeDialog} />
{:else if open?.kind === "export" && dialogSite}
  <ExportDialog site={dialogSite} onclose={closeDialog} />
{:else if open?.kind === "rename" && dialogSite}
  <RenameDialog site={dialogSite} onclose={closeDialog} />
{:else if open?.kind === "signIn" && dialogSite}
  <SignInAgain site={dialogSite} closedFor={open.closedFor} onclose={closeDialog} />
{:else if open?.kind === "choices" && dialogSite}
  <ChoicesDialog site={dialogSite} onclose={closeDialog} />
{/if}

<style>
  main {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    scrollbar-gutter: stable both-edges;
  }
  @media (max-width: 600px) {
    main {
      scrollbar-gutter: auto;
    }
  }
</style>
