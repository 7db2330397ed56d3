<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";

  let {
    icon: Icon,
    title,
    text,
    children,
  }: { icon: LucideIcon; title: string; text?: string; children?: Snippet } = $props();
</script>

<div class="empty">
  <span class="badge"><Icon size={22} /></span>
  <h2>{title}</h2>
  {#if text}<p class="muted">{text}</p>{/if}
  {#if children}<div class="row wrap">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: grid;
    justify-items: center;
    gap: 6px;
    max-width: 500px;
    margin: auto;
    padding: 40px 20px;
    text-align: center;
    text-wrap: balance;
    overflow-wrap: anywhere;
  }
  .badge {
    display: grid;
    place-items: center;
    width: 48px;
    height: 48px;
    margin-bottom: 8px;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }
  .row {
    justify-content: center;
    margin-top: 12px;
  }
</style>
