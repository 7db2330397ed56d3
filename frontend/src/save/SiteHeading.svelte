<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import Globe from "@lucide/svelte/icons/globe";
  import type { Schema } from "../api/client";
  import { t } from "../i18n/index.svelte";
  import Spinner from "../ui/Spinner.svelte";
  import { describePlatform } from "./platform";

  let { preview, name, failed }: { preview?: Schema<"Preview">; name: string; failed: boolean } = $props();
</script>

<div class="heading row">
  <span class="icon">
    {#if preview?.icon}
      <img src="data:{preview.iconType};base64,{preview.icon}" alt="" width="28" height="28" />
    {:else}
      <Globe size={22} />
    {/if}
  </span>
  <div class="grow">
    <h2 dir="auto" class="clip">{preview?.title ?? name}</h2>
    {#if preview?.platform}<p>{describePlatform(preview.platform)}</p>{/if}
    {#if preview?.allowed}
      <p class="muted" role="status">
        <Check size={15} style="color: var(--accent); vertical-align: -3px" />
        {preview.disallowed ? t("ownerAllowsMost", { count: preview.disallowed }) : t("ownerAllows")}
        {#if preview.crawlDelaySeconds}{t("ownerAsksDelay", { count: preview.crawlDelaySeconds })}{/if}
      </p>
    {:else if !preview && !failed}
      <Spinner label={t("lookingAtSite")} />
    {/if}
  </div>
  {#if preview && !preview.done && !failed}<span class="small"><Spinner label={t("counting")} /></span>{/if}
</div>

<style>
  .heading {
    gap: 14px;
    min-height: 50px;
  }
  .icon {
    display: grid;
    flex: none;
    place-items: center;
    width: 46px;
    height: 46px;
    border-radius: 11px;
    background: var(--sunken);
    color: var(--muted);
  }
</style>
