<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import History from "@lucide/svelte/icons/history";
  import { api, at, call, type Schema, type Site } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { moment, plain, shortAddress, t } from "../i18n/index.svelte";
  import { href } from "../shell/routes";
  import Empty from "../ui/Empty.svelte";
  import { narrow } from "../ui/narrow";
  import Notice from "../ui/Notice.svelte";
  import Select from "../ui/Select.svelte";
  import VirtualList from "../ui/VirtualList.svelte";
  import ComparisonDialog from "./ComparisonDialog.svelte";
  import UndoDialog from "./UndoDialog.svelte";

  let { site }: { site: Site } = $props();
  const id = $derived(site.id);
  let chosenRun = $state<number>();
  let undoing = $state(false);
  let compared = $state.raw<Schema<"Difference">>();

  const history = new Load(async (signal) => {
    const wanted = chosenRun;
    const { updates } = await call(api.GET("/api/sites/{site}/updates", { ...at(id), signal }));
    const update = updates.find(({ run }) => run === wanted) ?? updates[0];
    if (!update) return null;
    const params = { path: { site: id, run: update.run } };
    return { updates, update, ...(await call(api.GET("/api/sites/{site}/updates/{run}", { params, signal }))) };
  }).follow(() => `${site.state} ${site.updates} ${site.updatedAt}`);

  const kinds = {
    heldBack: { label: "changeHeldBack", tone: "danger" },
    changed: { label: "changeChanged", tone: "caution" },
    added: { label: "changeAdded", tone: "good" },
    gone: { label: "changeGone", tone: "danger" },
    closed: { label: "changeClosed", tone: "" },
    failed: { label: "changeFailed", tone: "" },
  } as const;
  const order = Object.keys(kinds);
  const differences = $derived(
    [...(history.value?.differences ?? [])].sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind)),
  );
</script>

{#if history.error}
  <Notice tone="danger" message={history.error} />
{:else if history.value === null}
  <Empty icon={History} title={t("noUpdatesTitle")} text={t("noUpdatesText")} />
{:else if history.value}
  {const { updates, update } = $derived(history.value)}
  <div class="row wrap">
    <p class="summary">{t("changeSummary", { count: differences.length, unchanged: update.unchanged })}</p>
    {#if update === updates[0] && !site.updating && !site.progress}
      <button class="button" onclick={() => (undoing = true)}>{t("undoUpdateEllipsis")}</button>
    {/if}
    <Select
      aria-label={t("whichUpdate")}
      choices={updates.map(({ run, finishedAt }) => [run, moment(finishedAt)] as const)}
      bind:value={() => update.run, (run) => (chosenRun = run)}
    />
  </div>
  {#if undoing}
    <UndoDialog
      site={id}
      finishedAt={update.finishedAt}
      added={differences.filter(({ kind }) => kind === "added").length}
      onclose={() => (undoing = false)}
    />
  {/if}
  {#if differences.length === 0}
    <Empty icon={CircleCheck} title={t("nothingChanged")} />
  {:else}
    <div class="panel">
      <VirtualList role="list" count={differences.length} rowHeight={narrow.current ? 92 : 60}>
        {#snippet row(index)}
          {const difference = $derived(differences[index])}
          {#if difference}
            {const kind = $derived(kinds[difference.kind])}
            <div class="difference row" role="listitem" aria-posinset={index + 1} aria-setsize={differences.length}>
              <span class="kind"><span class="chip {kind.tone}">{t(kind.label)}</span></span>
              <a class="grow" href={href({ screen: "read", site: id, url: difference.url })}>
                <p dir="auto" class="clip">{difference.title || shortAddress(difference.url)}</p>
                <p dir="auto" class="muted small clip">
                  {difference.heldBack ? plain(difference.heldBack.text) : shortAddress(difference.url)}
                </p>
              </a>
              {#if difference.before && difference.after}
                <button class="button compact" onclick={() => (compared = difference)}>{t("showDifference")}</button>
              {:else if ["gone", "closed", "failed"].includes(difference.kind)}
                <span class="muted small">{t(difference.before ? "lastCopyKept" : "neverSaved")}</span>
              {/if}
            </div>
          {/if}
        {/snippet}
      </VirtualList>
    </div>
  {/if}
{/if}

{#if compared}<ComparisonDialog site={id} difference={compared} onclose={() => (compared = undefined)} />{/if}

<style>
  .panel {
    --max-height: max(300px, 100vh - 460px);
    padding: 6px 0;
  }
  .difference {
    gap: 14px;
    padding: 0 20px;
  }
  .summary {
    flex: 1 1 220px;
  }
  .kind {
    width: 92px;
  }
  a {
    border-radius: 4px;
    color: inherit;
    text-decoration: none;
  }
  a:hover p:first-child {
    text-decoration: underline;
  }
  @media (max-width: 600px) {
    .difference {
      flex-wrap: wrap;
      align-content: center;
      gap: 4px 10px;
      padding: 0 14px;
    }
    .kind {
      width: auto;
    }
    a {
      flex-basis: 100%;
      order: -1;
    }
  }
</style>
