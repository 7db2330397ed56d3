<script lang="ts">
  import { untrack } from "svelte";
  import { t } from "../i18n/index.svelte";
  import type { AppMessage, PageMessage } from "./protocol";

  interface Props {
    /** A new object loads the page again, even at the same address. */
    page: { source: string };
    title: string;
    onmessage: (message: PageMessage) => void;
  }
  let { page, title, onmessage }: Props = $props();

  // Each page gets a frame of its own, which adds nothing to the history. The last one covers it until it is ready.
  let ready = $state.raw<Props["page"]>();
  const pages = $derived(ready && ready !== page ? [ready, page] : [page]);
  let newest: HTMLIFrameElement | undefined;
  const origin = $derived(new URL(page.source).origin);

  export const send = (message: AppMessage) => untrack(() => newest?.contentWindow?.postMessage(message, origin));
  export const focus = () => newest?.focus();

  function reveal(loaded: Props["page"]) {
    if (loaded !== page || ready === page) return;
    const focused = document.activeElement;
    if (focused?.matches("body, main, iframe") || focused?.contains(newest ?? null)) focus();
    ready = page;
  }

  function receive(event: MessageEvent<PageMessage>) {
    if (event.source !== newest?.contentWindow || event.origin !== origin) return;
    onmessage(event.data);
    if (event.data.type === "loaded") reveal(page);
  }
</script>

<svelte:window onmessage={receive} />

{#each pages as shown (shown)}
  <iframe
    class={{ leaving: shown !== page }}
    title={shown === page ? title : t("previousPage")}
    src={shown.source}
    sandbox="allow-scripts allow-same-origin allow-forms allow-downloads allow-modals"
    allow="fullscreen"
    onload={() => reveal(shown)}
    {@attach (element) => void (newest = element)}
  ></iframe>
{/each}

<style>
  iframe {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border: 0;
    outline: none;
    background: white;
    color-scheme: light;
  }
  .leaving {
    z-index: 1;
    pointer-events: none;
  }
</style>
