<script lang="ts">
  import type { Schema } from "../api/client";
  import Notice from "../ui/Notice.svelte";

  let { account }: { account: Schema<"Account"> } = $props();
  const census = $derived(account.census);
</script>

{#if census}
  <Notice tone={census.saved < census.expected ? "caution" : "good"} message={account.counted.text} />
{:else}
  <p class="muted">{(account.unlisted ?? account.counted).text}</p>
{/if}
