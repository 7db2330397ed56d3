<script lang="ts">
  import ArrowRight from "@lucide/svelte/icons/arrow-right";
  import Globe from "@lucide/svelte/icons/globe";
  import { t } from "../i18n/index.svelte";
  import { app } from "../shell/app.svelte";
  import { onCommands } from "../shell/commands.svelte";
  import { autofocus } from "../ui/modal";
  import { narrow } from "../ui/narrow";
  import BrowserMissing from "./BrowserMissing.svelte";
  import Plan from "./Plan.svelte";

  let { ontoggle }: { ontoggle?: (open: boolean) => void } = $props();
  let field: HTMLInputElement;
  let plan = $state<Plan>();
  let typed = $state("");
  // A site is contacted only for an address that was pasted or entered, never for half a typed one.
  let entered = $state("");

  $effect(() => ontoggle?.(entered !== ""));

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (plan) void plan.save();
    else entered = typed.trim();
  }

  function oninput(event: Event) {
    entered = event instanceof InputEvent && /^insertFrom(Paste|Drop)/.test(event.inputType) ? field.value.trim() : "";
  }

  function onpaste(event: ClipboardEvent) {
    if (event.target instanceof HTMLInputElement || document.querySelector("dialog[open]")) return;
    entered = typed = event.clipboardData?.getData("text").trim() ?? "";
    field.focus();
    event.preventDefault();
  }

  function clear() {
    entered = typed = "";
    field.focus();
  }

  onCommands({ escape: clear });
</script>

<svelte:document {onpaste} />

<div class="stack">
  <form class="row" {onsubmit}>
    <Globe size={20} />
    <input
      dir="auto"
      id="new-address"
      class="grow"
      inputmode="url"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      aria-label={t("addressLabel")}
      placeholder={t("addressPlaceholder")}
      bind:this={field}
      bind:value={typed}
      {oninput}
      {@attach autofocus}
    />
    {#if !entered}<button class="button primary">
        <span class={{ unseen: narrow.current }}>{t("continue")}</span><ArrowRight size={16} />
      </button>{/if}
  </form>
  {#if app.about?.browserFault}<BrowserMissing message={app.about.browserFault.text} />{/if}
  {#key entered}
    {#if entered}<Plan bind:this={plan} address={entered} oncancel={clear} />{/if}
  {/key}
</div>

<style>
  form {
    gap: 12px;
    height: 56px;
    padding-block: 0;
    padding-inline: 18px 8px;
    border: 1px solid var(--edge);
    border-radius: var(--radius-large);
    background: var(--surface);
    color: var(--muted);
    box-shadow: var(--shadow);
  }
  form:has(input:focus) {
    border-color: var(--accent);
    box-shadow: 0 0 0 3px var(--accent-soft);
  }
  input {
    height: 100%;
    padding: 0;
    border: 0;
    outline: none;
    background: none;
    color: var(--ink);
    font-size: 16px;
  }
  button {
    height: 40px;
  }
</style>
