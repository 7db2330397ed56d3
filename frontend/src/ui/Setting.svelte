<script lang="ts">
  import type { Snippet } from "svelte";

  /** A labelled row. Its control is given the id that the label points to. */
  let { label, hint, children }: { label: string; hint?: string; children: Snippet<[id: string]> } = $props();
  const id = $props.id();
</script>

<div class="setting row wrap">
  <div class="about">
    <label for={id}>{label}</label>
    {#if hint}<p class="muted small">{hint}</p>{/if}
  </div>
  <div class="row wrap">{@render children(id)}</div>
</div>

<style>
  .setting {
    gap: 8px 24px;
    min-height: 58px;
    padding: 10px 0;
  }
  :global(.setting) + .setting {
    border-top: 1px solid var(--line);
  }
  .about {
    flex: 1 1 190px;
    min-width: 0;
  }
  label {
    font-weight: 500;
  }
  p {
    overflow-wrap: anywhere;
  }
</style>
