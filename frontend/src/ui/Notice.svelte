<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import Info from "@lucide/svelte/icons/info";
  import type { Snippet } from "svelte";
  import { plain, t } from "../i18n/index.svelte";

  interface Props {
    tone?: "good" | "info" | "caution" | "danger";
    title?: string;
    message: string;
    /** Buttons. */
    children?: Snippet;
  }
  let { tone = "info", title, message, children }: Props = $props();
  const Icon = $derived({ good: CircleCheck, info: Info, caution: CircleAlert, danger: CircleAlert }[tone]);
</script>

<div class="notice {tone}" role={tone === "danger" ? "alert" : "status"}>
  <span class="sign"><Icon size={18} /></span>
  <div class="text">
    {#if title}<strong>{title}</strong>{/if}
    <p>{plain(message)}</p>
    {#if plain(message) !== message}
      <details class="small">
        <summary>{t("details")}</summary>
        <p>{message}</p>
      </details>
    {/if}
  </div>
  {#if children}<div class="row wrap actions">{@render children()}</div>{/if}
</div>

<style>
  .notice {
    display: flex;
    flex-wrap: wrap;
    gap: 8px 10px;
    padding: 12px 14px;
    border-radius: 10px;
    background: var(--sunken);
    text-align: start;
  }
  .text {
    flex: 1 1 220px;
    min-width: 0;
    align-self: center;
    overflow-wrap: anywhere;
  }
  strong {
    font-weight: 600;
  }
  .sign {
    display: flex;
    align-self: center;
    color: var(--tone, var(--muted));
  }
  .actions {
    align-self: center;
  }
  .good {
    --tone: var(--accent);
    background: var(--accent-soft);
  }
  .caution {
    --tone: var(--caution);
    background: var(--caution-soft);
  }
  .danger {
    --tone: var(--danger);
    background: var(--danger-soft);
  }
</style>
