<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { plain, t } from "../i18n/index.svelte";
  import IconButton from "./IconButton.svelte";
  import { toasts, type Toast } from "./toasts.svelte";

  /** A toast stays while it is pointed at or holds the focus. */
  const expire = (toast: Toast) => (element: HTMLElement) => {
    const timer = setInterval(
      () => element.matches(":hover, :focus-within") || toasts.dismiss(toast),
      toast.action || toast.failed ? 12_000 : 5000,
    );
    return () => clearInterval(timer);
  };

  function act(toast: Toast) {
    toasts.dismiss(toast);
    toast.action?.run();
  }
</script>

<section aria-label={t("notifications")} aria-live="polite">
  {#each toasts.shown as toast (toast)}
    <div class={["toast row", { failed: toast.failed }]} {@attach expire(toast)}>
      <p class="grow">{plain(toast.text)}</p>
      {#if toast.action}
        <button class="button compact" onclick={() => act(toast)}>{toast.action.label}</button>
      {/if}
      <IconButton icon={X} label={t("dismiss")} onclick={() => toasts.dismiss(toast)} />
    </div>
  {/each}
</section>

<style>
  section {
    position: fixed;
    z-index: 4;
    inset: auto 0 20px;
    display: grid;
    justify-items: center;
    gap: 8px;
    pointer-events: none;
  }
  .toast {
    min-width: 280px;
    max-width: min(620px, 92vw);
    padding-block: 7px;
    padding-inline: 18px 7px;
    border-radius: 12px;
    background: var(--surface);
    box-shadow: var(--shadow-high);
    pointer-events: auto;
  }
  p {
    margin-inline-end: 8px;
    overflow-wrap: anywhere;
  }
  .failed {
    background: var(--danger-soft);
  }
</style>
