<script lang="ts">
  import type { Schema } from "../api/client";
  import { locale, shortAddress } from "../i18n/index.svelte";
  import { splitAtMarks } from "./marks";

  let { hit, siteTitle }: { hit: Schema<"Hit">; siteTitle?: string } = $props();
  const title = $derived(hit.title || shortAddress(hit.url));
  // The section leads, since the titles of one site's pages often run long and end alike.
  const section = $derived(hit.section && !title.startsWith(hit.section) ? hit.section : "");
  const date = $derived(
    hit.published && new Date(hit.published).toLocaleDateString(locale(), { dateStyle: "medium", timeZone: "UTC" }),
  );
  const byline = $derived([hit.author, date].filter(Boolean).join(" · "));
</script>

<div class="row">
  <p dir="auto" class="clip grow">
    <strong>{section || title}</strong>
    {#if section}<span class="muted">· {title}</span>{/if}
  </p>
  {#if byline}<span dir="auto" class="site muted small clip">{byline}</span>{/if}
  {#if siteTitle}<span dir="auto" class="site muted small clip">{siteTitle}</span>{/if}
</div>
<p dir="auto" class="snippet muted">
  {#each splitAtMarks(hit.snippet, hit.marks ?? []) as { text, marked }, at (at)}{#if marked}<mark>
        {text}
      </mark>{:else}{text}{/if}{/each}
  {#if !hit.snippet}{shortAddress(hit.url)}{/if}
</p>

<style>
  strong {
    font-weight: 600;
  }
  .site {
    max-width: 30%;
  }
  .snippet {
    display: -webkit-box;
    overflow: hidden;
    font-size: 13px;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
</style>
