<script lang="ts">
  import ChevronLeft from "@lucide/svelte/icons/chevron-left";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import Search from "@lucide/svelte/icons/search";
  import X from "@lucide/svelte/icons/x";
  import { t } from "../i18n/index.svelte";
  import { lastSearch } from "../search/last.svelte";
  import { dialogs } from "../shell/dialogs.svelte";
  import { shortcutLabel } from "../shell/shortcuts";
  import IconButton from "../ui/IconButton.svelte";

  const { index, total } = $derived(lastSearch);
</script>

{#if index >= 0}
  <div class="row" role="group" aria-label={t("results")}>
    <button class="button quiet" title={shortcutLabel("search")} onclick={() => (dialogs.open = { kind: "search" })}>
      <Search size={15} /><span dir="auto" class="clip">{lastSearch.query || t("search")}</span>
    </button>
    <span class="grow muted small figures" role="status">{t("resultOf", { current: index + 1, count: total })}</span>
    <IconButton
      icon={ChevronLeft}
      label={t("previousResult")}
      disabled={index === 0}
      onclick={() => lastSearch.step(-1)}
    />
    <IconButton
      icon={ChevronRight}
      label={t("nextResult")}
      shortcut={shortcutLabel("findNext")}
      disabled={index + 1 >= total}
      onclick={() => lastSearch.step(1)}
    />
    <IconButton icon={X} label={t("closeResults")} onclick={() => (lastSearch.isFollowed = false)} />
  </div>
{/if}

<style>
  div {
    gap: 2px;
    padding-block: 2px;
    padding-inline: 6px 10px;
    border-bottom: 1px solid var(--line);
  }
  .button {
    flex: 0 1 auto;
    min-width: 0;
  }
  [role="status"] {
    min-width: max-content;
    padding-inline-end: 6px;
    text-align: end;
  }
</style>
