<script lang="ts">
  import type { Schema } from "../api/client";
  import Notice from "../ui/Notice.svelte";

  let { account }: { account: Schema<"Account"> } = $props();
  const census = $derived(account.census);
</script>

{#if census && census.saved < census.expected}
  <Notice tone="caution" message={account.counted.text} />
{:else}
  <p class="muted">{(census ? account.counted : (account.unlisted ?? account.counted)).text}</p>
{/if}
