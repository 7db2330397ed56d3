<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import { DropdownMenu } from "bits-ui";
  import { direction } from "../i18n/index.svelte";
  import type { MenuItem } from "./menu";

  let { label, items }: { label: string; items: MenuItem[] } = $props();
  let trigger = $state<HTMLElement | null>(null);
  let chosen: MenuItem | undefined;

  // An item runs once the menu has let go of the focus, so that a dialog it opens can take it and give it back.
  function closed(event: Event) {
    if (!chosen) return;
    event.preventDefault();
    trigger?.focus();
    setTimeout(chosen.run);
    chosen = undefined;
  }
</script>

<DropdownMenu.Root dir={direction()}>
  <DropdownMenu.Trigger bind:ref={trigger} class="button quiet icon" aria-label={label} title={label}>
    <Ellipsis size={18} />
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content class="menu" align="end" sideOffset={4} collisionPadding={8} onCloseAutoFocus={closed}>
      {#each items as item (item.label)}
        {#if item.apart}<DropdownMenu.Separator class="separator" role="separator" />{/if}
        <DropdownMenu.Item class={["item row", item.danger && "danger"]} onSelect={() => (chosen = item)}>
          <item.icon size={16} />{item.label}
        </DropdownMenu.Item>
      {/each}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>

<style>
  :global {
    .menu {
      z-index: 5;
      min-width: 200px;
      padding: 5px;
      border-radius: 10px;
      outline: none;
      background: var(--surface);
      box-shadow: var(--shadow-high);
    }
    .menu .item {
      gap: 10px;
      padding-block: 7px;
      padding-inline: 10px 14px;
      border-radius: 6px;
      outline-offset: -2px;
      cursor: pointer;
    }
    .menu .item[data-highlighted] {
      background: var(--hover);
    }
    .menu .danger {
      color: var(--danger);
    }
    .menu .separator {
      margin: 5px 6px;
      border-top: 1px solid var(--line);
    }
  }
</style>
