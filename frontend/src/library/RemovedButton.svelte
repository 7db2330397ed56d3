<script lang="ts">
  import Trash from "@lucide/svelte/icons/trash-2";
  import { number, t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { dialogs } from "../shell/dialogs.svelte";

  const count = $derived(app.state?.removed.length ?? 0);
</script>

{#if count > 0}
  <p>
    <button class="button quiet" onclick={() => (dialogs.open = { kind: "removed" })}>
      <Trash size={16} />{t("recentlyRemoved")}<span class="chip">{number(count)}</span>
    </button>
  </p>
{/if}

<style>
  p {
    margin-top: 24px;
    text-align: center;
  }
</style>
