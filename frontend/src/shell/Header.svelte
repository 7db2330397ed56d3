<script lang="ts">
  import Search from "@lucide/svelte/icons/search";
  import Settings from "@lucide/svelte/icons/settings";
  import { t } from "../i18n/index.svelte";
  import { app } from "./app.svelte";
  import { dialogs } from "./dialogs.svelte";
  import { shortcutLabel } from "./shortcuts";
</script>

<header>
  <a class="brand row" href="#/"><img src="/icon.svg" alt="" width="30" height="30" /><span>Sitekeep</span></a>
  {#if app.sites.length > 0}
    <button class="search row" onclick={() => (dialogs.open = { kind: "search" })}>
      <Search size={16} />
      <span class="grow clip">{t("searchLibrary")}</span>
      <kbd>{shortcutLabel("search")}</kbd>
    </button>
  {/if}
  <a class="button quiet" href="#/settings"><Settings size={17} /><span>{t("settings")}</span></a>
</header>

<style>
  header {
    display: grid;
    flex: none;
    grid-template-columns: 1fr minmax(0, 420px) 1fr;
    align-items: center;
    gap: 16px;
    height: 56px;
    padding: 0 16px;
    border-bottom: 1px solid var(--line);
  }
  .brand {
    justify-self: start;
    border-radius: var(--radius);
    color: var(--ink);
    font: 600 20px var(--serif);
    text-decoration: none;
  }
  .search {
    height: 36px;
    padding-block: 0;
    padding-inline: 12px 8px;
    border: 0;
    border-radius: 10px;
    background: var(--sunken);
    color: var(--muted);
    text-align: start;
    cursor: pointer;
  }
  .search:hover {
    color: var(--ink);
  }
  .button {
    grid-column: 3;
    justify-self: end;
  }
  @media (max-width: 600px) {
    header {
      grid-template-columns: auto minmax(0, 1fr) auto;
      gap: 10px;
      padding-inline: 14px 6px;
    }
    kbd {
      display: none;
    }
    /* The words make room for the search box, and stay for a screen reader. */
    header:has(.search) a span {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
</style>
