<script lang="ts">
  import { api, at, call, type Site } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { t } from "../i18n/index.svelte";
  import { shortcutLabel } from "../shell/shortcuts";
  import { revisionOf } from "../site/status";
  import Notice from "../ui/Notice.svelte";
  import Spinner from "../ui/Spinner.svelte";
  import { arrange } from "./contents";
  import ContentsTree from "./ContentsTree.svelte";
  import MarkList from "./MarkList.svelte";
  import Notes from "./Notes.svelte";
  import type { Reading } from "./reading.svelte";

  let { site, reading, onjump }: { site: Site; reading: Reading; onjump: () => void } = $props();
  const id = $derived(site.id);
  const contents = new Load(async (signal) => {
    const tree = await call(api.GET("/api/sites/{site}/contents", { ...at(id), signal }));
    return arrange(tree, { others: t("otherPages"), files: t("linkedFiles") });
  }).follow(() => revisionOf(site), 3000);

  const tabs = ["contents", "thisPage", "bookmarks", "notes"] as const;
  let tab = $state<(typeof tabs)[number]>("contents");
  const topLevel = $derived(Math.min(...reading.headings.map(({ level }) => level)));
</script>

<nav aria-label={t("sidebar")}>
  <div class="tabs">
    {#each tabs as name (name)}<button aria-pressed={tab === name} onclick={() => (tab = name)}>
        {t(name)}
      </button>{/each}
  </div>
  {#if tab === "contents"}
    {#if contents.error}<Notice tone="danger" message={contents.error} />{/if}
    {#if contents.value}<ContentsTree
        contents={contents.value}
        address={reading.address}
        onopen={reading.open}
      />{:else if !contents.error}<div class="none"><Spinner label={t("arrangingContents")} /></div>{/if}
  {:else if tab === "thisPage"}
    <ul>
      {#each reading.headings as heading, index (index)}
        <li class="row">
          <button
            class="item clip grow"
            aria-current={heading.id === reading.heading}
            style:padding-inline-start="{12 + (heading.level - topLevel) * 14}px"
            onclick={() => (reading.send({ type: "goTo", fragment: heading.id }), onjump())}
          >
            <bdi>{heading.text}</bdi>
          </button>
        </li>
      {:else}
        <li class="none muted">{t("noHeadings")}</li>
      {/each}
    </ul>
  {:else if tab === "bookmarks"}
    <MarkList
      {reading}
      shown={reading.marks.all.filter(({ kind }) => kind === "bookmark")}
      none={t("noBookmarks", { keys: shortcutLabel("bookmark") })}
    />
  {:else}
    <Notes {reading} />
  {/if}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(296px, 23vw, 340px);
    border-inline-end: 1px solid var(--line);
  }
  @media (max-width: 720px) {
    nav {
      position: absolute;
      z-index: 4;
      inset: 0;
      width: auto;
      border: 0;
      background: var(--paper);
    }
  }
  .tabs {
    flex-wrap: wrap;
    gap: 0 12px;
    padding-block: 2px 0;
    padding-inline: 14px 4px;
    font-size: 13px;
    white-space: nowrap;
  }
  ul {
    padding: 8px;
    overflow-y: auto;
  }
  li {
    gap: 0;
  }
  .item {
    height: 32px;
    padding: 0 12px;
    border: 0;
    border-radius: 6px;
    outline-offset: -2px;
    background: none;
    font-size: 13.5px;
    text-align: start;
    cursor: pointer;
  }
  .item:hover {
    background: var(--hover);
  }
  .item[aria-current="true"] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .none {
    padding: 12px;
  }
</style>
