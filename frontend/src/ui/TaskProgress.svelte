<script lang="ts">
  import type { TaskAction } from "../api/action.svelte";
  import { t } from "../i18n/index.svelte";
  import Progress from "./Progress.svelte";

  let { action, label }: { action: TaskAction; label: string } = $props();
</script>

<div class="stack tight">
  <p class="row">
    <span class="grow">{label}</span>
    {#if action.task?.total}
      <span class="muted figures">{t("matchOf", { current: action.task.done, count: action.task.total })}</span>
    {/if}
  </p>
  <Progress {label} fraction={action.fraction} />
</div>
