<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import { tick } from "svelte";
  import { api, at, call, type Site } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { size, t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { choosePath, showInFolder } from "../shell/desktop";
  import Dialog from "../ui/Dialog.svelte";
  import Empty from "../ui/Empty.svelte";
  import { autofocus } from "../ui/modal";
  import Notice from "../ui/Notice.svelte";
  import Select from "../ui/Select.svelte";
  import TaskProgress from "../ui/TaskProgress.svelte";
  import { download, exportOf, startExport } from "./exporting";
  import { commonFormats, formats, type Format } from "./formats";
  import { sectionsOf } from "./sections";

  let { site, onclose }: { site: Site; onclose: () => void } = $props();
  const id = $derived(site.id);
  const form = $props.id();
  const action = $derived(exportOf(id));
  const exported = $derived(action.task?.export);
  const running = $derived(action.busy && action.task?.state === "running");

  let format = $state<Format>("folder");
  let showsAll = $state(false);
  let section = $state("");
  let type = $state("");
  let base = $state("");
  const hasRecords = $derived(format === "csv" || format === "jsonl");

  const sections = new Load(async (signal) => {
    const { pages } = await call(api.GET("/api/sites/{site}/pages", { ...at(id), signal }));
    return sectionsOf(pages);
  });

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (format === "backup") section = "";
    void startExport(site, { format, section, type: hasRecords ? type : "", base: format === "app" ? base : "" });
  }

  /** The button goes, so the focus moves to the first format that it brought. */
  async function showAll() {
    showsAll = true;
    await tick();
    document.getElementById(form)?.querySelectorAll("input")[commonFormats]?.focus();
  }

  function close() {
    if (!action.busy) [action.task, action.error] = [undefined, ""];
    onclose();
  }
</script>

<Dialog title={t("exportSite", { title: site.title })} width={running || exported ? 520 : 760} onclose={close}>
  {#if running}
    <TaskProgress {action} label={t("exporting")} />
  {:else if exported}
    <Empty
      icon={CircleCheck}
      title={t("exported")}
      text="{t('pageCount', { count: exported.pages })} · {size(exported.bytes)}"
    />
    <p dir="auto" class="where muted" role="status">{exported.download ? t("downloadStarted") : exported.path}</p>
    {#each exported.notes as note (note)}<Notice message={note} />{/each}
  {:else}
    <form id={form} class="stack" {onsubmit}>
      {#if action.error}<Notice tone="danger" message={action.error} />{/if}
      <div class="formats" role="radiogroup" aria-label={t("exportPurpose")}>
        {#each showsAll ? formats : formats.slice(0, commonFormats) as { id, icon: Icon, label, hint } (id)}
          <label class="option">
            <input
              type="radio"
              name="format"
              value={id}
              bind:group={format}
              data-autofocus={id === format || undefined}
            />
            <Icon size={18} />
            <span><strong>{t(label)}</strong> <span class="muted small">{t(hint)}</span></span>
          </label>
        {/each}
      </div>
      <div class="choices row wrap">
        {#if !showsAll}
          <button type="button" class="more button" onclick={showAll}>
            {t("moreFormats")}<ChevronDown size={16} />
          </button>
        {/if}
        {#if sections.value?.length && format !== "backup"}
          <label class="row">
            {t("exportPart")}<Select choices={[["", t("scopeSite")], ...sections.value]} bind:value={section} />
          </label>
        {/if}
        {#if hasRecords}
          <label class="row">
            {t("recordsOf")}
            <Select
              choices={[
                ["", t("everyPage")],
                ["Product", t("products")],
                ["Article", t("articles")],
              ]}
              bind:value={type}
            />
          </label>
        {:else if format === "app" && app.about?.window}
          <button
            type="button"
            class="button"
            title={t("otherSystemHint")}
            onclick={() =>
              action.run(async () => (base = await choosePath({ kind: "file", title: t("otherSystemHint") })))}
          >
            {base.split(/[\\/]/).pop() || t("otherSystem")}
          </button>
        {/if}
      </div>
    </form>
  {/if}

  {#snippet actions()}
    {#if running}
      <button class="button" onclick={() => action.cancel()}>{t("cancelExport")}</button>
      <button class="button" onclick={close} {@attach autofocus}>{t("carryOnInBackground")}</button>
    {:else if exported}
      {const address = $derived(exported.download)}
      <button class="button" onclick={() => (address ? download(address) : showInFolder(exported.path))}>
        {t(address ? "downloadAgain" : "showInFolder")}
      </button>
      <button class="button primary" onclick={close} {@attach autofocus}>{t("done")}</button>
    {:else}
      <button class="button" onclick={close}>{t("cancel")}</button>
      <button class="button primary" {form} aria-disabled={action.busy}>
        {t(app.about?.window ? "exportEllipsis" : "download")}
      </button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .formats {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(260px, 100%), 1fr));
    gap: 8px;
  }
  .option {
    padding-block: 9px;
  }
  .choices {
    gap: 8px 24px;
  }
  .more {
    order: 1;
    margin-inline-start: auto;
  }
  .choices:not(:has(*)) {
    display: none;
  }
  .choices :global(select) {
    max-width: 260px;
    text-overflow: ellipsis;
  }
  .where {
    margin: -44px 0 12px;
    text-align: center;
  }
</style>
