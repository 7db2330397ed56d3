<script lang="ts">
  import type { Schema } from "../api/client";

  let { account }: { account: Schema<"Account"> } = $props();
  const census = $derived(account.census);
</script>

<p class={census && census.saved < census.expected ? "short" : "muted"}>
  {(census ? account.counted : (account.unlisted ?? account.counted)).text}
</p>

<style>
  .short {
    color: var(--caution);
    font-weight: 500;
  }
</style>
