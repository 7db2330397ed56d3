<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import { t } from "../i18n/index.svelte";
  import IconButton from "./IconButton.svelte";
  import { modal } from "./modal";

  interface Props {
    title: string;
    width?: number;
    onclose: () => void;
    children: Snippet;
    actions?: Snippet;
  }
  let { title, width = 460, onclose, children, actions }: Props = $props();
  const id = $props.id();
</script>

<dialog aria-labelledby={id} style:width="{width}px" {@attach modal(() => onclose())}>
  <header class="row">
    <h2 dir="auto" {id} class="grow clip">{title}</h2>
    <IconButton icon={X} label={t("close")} onclick={onclose} />
  </header>
  <div class="body stack">{@render children()}</div>
  {#if actions}<footer class="row wrap">{@render actions()}</footer>{/if}
</dialog>

<style>
  dialog[open] {
    display: flex;
    flex-direction: column;
    max-width: calc(100vw - 48px);
    max-height: calc(100vh - 48px);
    padding: 0;
    border: 0;
    border-radius: var(--radius-large);
    background: var(--surface);
    color: inherit;
    box-shadow: var(--shadow-high);
  }
  dialog::backdrop {
    background: var(--backdrop, #0008);
  }
  header {
    padding-block: 18px 6px;
    padding-inline: 24px 14px;
  }
  .body {
    grid-auto-rows: max-content;
    padding: 6px 24px 22px;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  footer {
    justify-content: flex-end;
    padding: 14px 24px;
    border-top: 1px solid var(--line);
  }
  @media (max-width: 600px) {
    dialog[open] {
      max-width: calc(100vw - 16px);
      max-height: calc(100dvh - 16px);
    }
    header {
      padding-inline: 16px 8px;
    }
    .body,
    footer {
      padding-inline: 16px;
    }
  }
</style>
