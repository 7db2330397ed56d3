<script lang="ts">
  import Unplug from "@lucide/svelte/icons/unplug";
  import { untrack } from "svelte";
  import { MediaQuery } from "svelte/reactivity";
  import { direction, locale, t } from "../i18n/index.svelte";
  import MoveNotice from "../settings/MoveNotice.svelte";
  import Empty from "../ui/Empty.svelte";
  import Notice from "../ui/Notice.svelte";
  import Toasts from "../ui/Toasts.svelte";
  import { app } from "./app.svelte";
  import { runCommand } from "./commands.svelte";
  import Rescue from "./Rescue.svelte";
  import Screens from "./Screens.svelte";
  import { commandFor } from "./shortcuts";

  const dark = new MediaQuery("prefers-color-scheme: dark");
  const language = $derived(locale());

  $effect(() => {
    app.systemIsDark = dark.current;
    document.documentElement.dataset.theme = app.theme;
  });

  // The stream's messages come translated, so it starts again with each language.
  $effect(() => {
    document.documentElement.lang = language;
    document.documentElement.dir = untrack(direction);
    const stream = new AbortController();
    untrack(() => void app.listen(stream.signal));
    return () => stream.abort();
  });

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing || event.defaultPrevented) return;
    if (runCommand(commandFor(event), "keys")) event.preventDefault();
  }
</script>

<!-- A file dropped on the window would take the app's place. -->
<svelte:window
  {onkeydown}
  ondragover={(event) => event.preventDefault()}
  ondrop={(event) => event.dataTransfer?.files.length && event.preventDefault()}
/>

{#if app.connection === "refused"}
  <main class="row grow"><Empty icon={Unplug} title={t("refusedTitle")} text={t("refusedText")} /></main>
{:else if app.connection === "noLibrary"}
  <Rescue />
{:else}
  {#if app.connection === "lost"}<Notice tone="caution" message={t("connectionLost")} />{/if}
  {#if app.about?.readOnly && !app.about.standalone}<Notice message={t("libraryIsReadOnly")} />{/if}
  {#if app.about?.moveFault}<MoveNotice />{/if}
  {#if app.ready}<Screens />{/if}
{/if}
<Toasts />
