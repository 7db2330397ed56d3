<script lang="ts">
  import { api, at, call, type Schema } from "../api/client";
  import { Load } from "../api/load.svelte";
  import { shortAddress, t } from "../i18n/index.svelte";
  import { href } from "../shell/routes";
  import Dialog from "../ui/Dialog.svelte";
  import Notice from "../ui/Notice.svelte";
  import Spinner from "../ui/Spinner.svelte";
  import { abridge } from "./passages";
  import { putInFront } from "./versions";

  let { site, difference, onclose }: { site: string; difference: Schema<"Difference">; onclose: () => void } = $props();
  const { url, before, after } = $derived(difference);
  const comparison = new Load((signal) =>
    call(api.GET("/api/sites/{site}/comparison", { ...at(site, { before, after }), signal })),
  );
  const choose = async (capture: number) => (await putInFront(site, capture)) && onclose();
</script>

<Dialog title={difference.title || shortAddress(url)} width={720} {onclose}>
  {#if difference.heldBack}<Notice tone="caution" message={difference.heldBack.text} />{/if}
  {#if comparison.error}
    <Notice tone="danger" message={comparison.error} />
  {:else if !comparison.value}
    <Spinner label={t("loading")} />
  {:else if comparison.value.noText}
    <Notice message={t("fileChanged")} />
  {:else if comparison.value.passages.every(({ kind }) => kind === "same")}
    <Notice message={t("sameWords")} />
  {:else}
    <p class="row small"><del>{t("removedText")}</del><ins>{t("addedText")}</ins></p>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, so the keyboard must reach it) -->
    <div class="text" tabindex="0" role="group" aria-label={t("showDifference")}>
      {#each abridge(comparison.value.passages) as { kind, text }, at (at)}
        {#if kind === "added"}<ins>{text}</ins>{:else if kind === "removed"}<del>
            {text}
          </del>{:else if kind === "skipped"}<span class="skipped">⋯</span>{:else}{text}{/if}
      {/each}
    </div>
  {/if}
  {#snippet actions()}
    <button class="button quiet choose" onclick={() => choose(difference.heldBack ? after : before)}>
      {difference.heldBack ? t("takeNew", { count: 1 }) : t("setBack")}
    </button>
    <a class="button" href={href({ screen: "read", site, url, capture: before })}>{t("openEarlier")}</a>
    <a class="button primary" href={href({ screen: "read", site, url, capture: after })}>{t("openNewer")}</a>
  {/snippet}
</Dialog>

<style>
  .choose {
    margin-inline: -12px auto;
  }
  .text {
    max-height: 56vh;
    overflow-y: auto;
    font: 17px/1.6 var(--serif);
    white-space: pre-line;
  }
  ins,
  del {
    padding: 1px 3px;
    border-radius: 3px;
  }
  ins {
    background: var(--accent-soft);
    color: var(--accent);
    text-underline-offset: 3px;
  }
  del {
    background: var(--danger-soft);
    color: var(--danger);
  }
  .skipped {
    display: block;
    color: var(--muted);
    text-align: center;
  }
</style>
