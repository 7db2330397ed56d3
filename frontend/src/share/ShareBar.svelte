<script lang="ts">
  import Wifi from "@lucide/svelte/icons/wifi";
  import { t } from "../i18n/index.svelte";
  import { openShare, stopSharing } from "./sharing";

  let { count }: { count: number } = $props();
</script>

<section class="row wrap" aria-label={t("shareTitle")}>
  <Wifi size={17} />
  <p class="grow" role="status">{t("sharingNow", { count })}</p>
  <button class="button compact" onclick={() => openShare()}>{t("showAddress")}</button>
  <button class="button compact" onclick={stopSharing}>{t("stopSharing")}</button>
</section>

<style>
  section {
    flex: none;
    padding-block: 6px;
    padding-inline: 16px 10px;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 500;
  }
  p {
    min-width: min(260px, 85%);
  }
  button:focus-visible {
    outline-color: var(--on-accent);
  }
</style>
