<script lang="ts">
  import { TaskAction } from "../api/action.svelte";
  import { api, call } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import Notice from "../ui/Notice.svelte";
  import Setting from "../ui/Setting.svelte";
  import TaskProgress from "../ui/TaskProgress.svelte";
  import VirtualList from "../ui/VirtualList.svelte";

  const action = new TaskAction();
  const result = $derived(action.task?.verification);
  let repairing = $state(false);

  function check(repair: boolean) {
    repairing = repair;
    return action.start(() => call(api.POST("/api/verify", { params: { query: { repair } } })));
  }
</script>

<Setting label={t("checkLibrary")} hint={t("checkLibraryHint")}>
  <button class="button" onclick={() => (action.busy ? action.cancel() : check(false))}>
    {t(action.busy ? "cancel" : "checkNow")}
  </button>
</Setting>
{#if action.busy}
  <TaskProgress {action} label={t(repairing ? "repairing" : "checking")} />
{:else if action.error}
  <Notice tone="danger" message={action.error} />
{:else if result?.ok}
  <Notice
    tone="good"
    message={result.repaired
      ? t("libraryRepaired", { count: result.repaired })
      : t("libraryIsWhole", { count: result.files })}
  />
{:else if result}
  <div class="stack tight" style:--max-height="180px">
    <Notice
      tone="caution"
      message={t(repairing ? "problemsRemain" : "problemsFound", { count: result.problems.length })}
    >
      <button class="button" onclick={() => check(true)}>{t("repair")}</button>
    </Notice>
    <VirtualList role="list" tabindex={0} aria-label={t("details")} count={result.problems.length} rowHeight={26}>
      {#snippet row(index)}
        {const reason = $derived(result.problems[index]?.reason)}
        <p dir="auto" class="muted small clip" role="listitem" title={reason}>{reason}</p>
      {/snippet}
    </VirtualList>
  </div>
{/if}
{#each result?.notes ?? [] as note (note)}<Notice message={note} />{/each}
