<script lang="ts">
  import ExternalLink from "@lucide/svelte/icons/external-link";
  import { SvelteMap } from "svelte/reactivity";
  import { api, at, attempt, type Schema, type Site } from "../api/client";
  import { shortAddress, t } from "../i18n/index.svelte";
  import { openInBrowser } from "../shell/desktop";
  import { href } from "../shell/routes";
  import IconButton from "../ui/IconButton.svelte";
  import { narrow } from "../ui/narrow";
  import VirtualList from "../ui/VirtualList.svelte";
  import { saveAnyway } from "./actions";
  import { getAnyway } from "./large";
  import { takeHeldBack } from "./versions";

  let { site, group }: { site: Site; group: Schema<"GapGroup"> } = $props();

  const limit = 500;
  const blocks = new SvelteMap<number, Schema<"Gap">[]>();
  const blockOf = (index: number) => Math.floor(index / limit);

  async function fetchBlock(block: number) {
    if (blocks.has(block)) return;
    blocks.set(block, []);
    const query = { kind: group.kind, code: group.code, offset: block * limit, limit };
    blocks.set(block, (await attempt(api.GET("/api/sites/{site}/gaps", at(site.id, query))))?.gaps ?? []);
  }
</script>

<div class="list">
  <VirtualList
    role="list"
    count={group.count}
    rowHeight={narrow.current ? 88 : 54}
    onrange={(...ends) => ends.map(blockOf).forEach((block) => void fetchBlock(block))}
  >
    {#snippet row(index)}
      {const gap = $derived(blocks.get(blockOf(index))?.[index % limit])}
      <div class="gap row" role="listitem" aria-posinset={index + 1} aria-setsize={group.count}>
        {#if gap}
          <div class="grow">
            <p dir="auto" class="clip" title={gap.url}>{shortAddress(gap.url)}</p>
            <p dir="auto" class="muted small clip" title={gap.reason}>{gap.reason}</p>
          </div>
          {#if group.canForce}
            <button class="button compact" onclick={() => saveAnyway(site, gap.url)}>{t("saveAnyway")}</button>
          {:else if group.code === "too_large"}
            <button class="button compact" onclick={() => getAnyway(site, gap.url)}>{t("getAnyway")}</button>
          {:else if group.kind === "heldBack"}
            <a class="button compact" href={href({ screen: "read", site: site.id, url: gap.url })}>{t("lookAtIt")}</a>
            <button class="button compact" onclick={() => takeHeldBack(site.id, { addresses: [gap.url] })}>
              {t("takeNew", { count: 1 })}
            </button>
          {/if}
          <IconButton icon={ExternalLink} label={t("openOnline")} onclick={() => openInBrowser(gap.url)} />
        {/if}
      </div>
    {/snippet}
  </VirtualList>
</div>

<style>
  .list {
    --max-height: 300px;
    overflow: hidden;
    border-radius: 10px;
    background: var(--paper);
  }
  .gap {
    padding-block: 0;
    padding-inline: 20px 10px;
  }
  @media (max-width: 600px) {
    .gap {
      flex-wrap: wrap;
      align-content: center;
      gap: 2px 8px;
      padding-inline-start: 12px;
    }
    .grow {
      flex-basis: 100%;
    }
  }
</style>
