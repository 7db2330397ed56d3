<script lang="ts">
  import { api, at, attempt, call, type Schema, type Site } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { shortAddress, t } from "../i18n/index.svelte";
  import { toasts } from "../ui/toasts.svelte";
  import { changeOptions } from "./actions";
  import PruneDialog from "./PruneDialog.svelte";
  import { isAtWork, revisionOf } from "./status";

  let { site }: { site: Site } = $props();
  const headingId = $props.id();
  const id = $derived(site.id);
  const of = $derived(isAtWork(site) || site.state === "paused" ? "queued" : "saved");
  const largest = new Load(async (signal) => {
    const asked = of;
    return { of: asked, ...(await call(api.GET("/api/sites/{site}/groups", { ...at(id, { of: asked }), signal }))) };
  }).follow(() => `${revisionOf(site)} ${site.progress?.queued} ${site.options.pruned?.length}`, 3000);

  // Rows that change places under the pointer would have the wrong one skipped.
  let frozen = $state.raw<typeof largest.value>();
  const groups = $derived(
    (frozen?.of === of ? frozen : largest.value?.of === of ? largest.value : undefined)?.groups ?? [],
  );
  let removing = $state.raw<Schema<"Pruned">>();

  const prune = (body: Schema<"PruneRequest">) => attempt(api.POST("/api/sites/{site}/pruned", { ...at(id), body }));

  function refresh() {
    frozen = undefined;
    largest.refresh();
  }

  async function skip(pattern: string) {
    if (!(await prune({ pattern, keepSaved: true }))) return;
    refresh();
    const run = () => changeOptions(site, { pruned: site.options.pruned?.filter((other) => other !== pattern) });
    toasts.show({ text: t("skippedGroup", { pattern }), action: { label: t("undo"), run } });
  }
</script>

{#if groups.length > 0}
  <section class="stack" aria-labelledby={headingId}>
    <div>
      <h2 id={headingId}>{t(of === "queued" ? "groupsWaiting" : "groupsSaved")}</h2>
      {#if of === "queued"}<p class="muted">{t("groupsWaitingHint")}</p>{/if}
    </div>
    <ul class="panel" onpointerenter={() => (frozen = largest.value)} onpointerleave={() => (frozen = undefined)}>
      {#each groups as { pattern, count, example }, index (pattern)}
        <li class="row">
          <div class="grow" id="{headingId}-{index}">
            <h3 dir="auto" class="clip">{pattern}</h3>
            <p class="muted small clip">{t("suchAs", { address: shortAddress(example) })}</p>
          </div>
          <span class="bar"><span style:width="{(100 * count) / (groups[0]?.count ?? count)}%"></span></span>
          <span class="count muted figures">{t("pageCount", { count })}</span>
          <button
            class="button compact"
            aria-describedby="{headingId}-{index}"
            onclick={async () =>
              of === "queued" ? skip(pattern) : (removing = await prune({ pattern, dryRun: true }))}
          >
            {t(of === "queued" ? "skipGroup" : "removeGroup")}
          </button>
        </li>
      {/each}
    </ul>
  </section>
{/if}

{#if removing}
  <PruneDialog matched={removing} onremoved={refresh} onclose={() => (removing = undefined)} />
{/if}

<style>
  section {
    gap: 10px;
    margin-top: 10px;
  }
  .panel {
    padding-block: 4px;
  }
  li {
    gap: 14px;
    padding: 10px 0;
  }
  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  .bar {
    flex: none;
    width: min(120px, 12vw);
  }
  .bar span {
    display: block;
    min-width: 4px;
    height: 6px;
    margin-inline-start: auto;
    border-radius: 3px;
    background: var(--chart-1);
  }
  .count {
    flex: none;
    min-width: 84px;
    text-align: end;
  }
</style>
