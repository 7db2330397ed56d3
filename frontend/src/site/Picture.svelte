<script lang="ts">
  import type { Site } from "../api/client";
  import { pictures } from "./pictures.svelte";

  let { site }: { site: Site } = $props();
  const source = $derived(pictures.bySite.get(site.id));
  const hue = $derived([...site.startUrl].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0));

  $effect(() => pictures.want(site));
</script>

<div class="picture" style:--hue={hue} aria-hidden="true" data-initial={/[\p{L}\p{N}]/u.exec(site.title)?.[0]}>
  {#if source}<img src={source} alt="" />{/if}
</div>

<style>
  .picture {
    position: relative;
    display: grid;
    place-items: center;
    aspect-ratio: 16 / 10;
    overflow: hidden;
    border-radius: var(--picture-radius, 9px);
    background: hsl(var(--hue) 30% 55% / 0.2);
    color: hsl(var(--hue) 22% 48%);
  }
  .picture::before {
    content: attr(data-initial);
    font: 500 56px/1 var(--serif);
    text-transform: uppercase;
  }
  img {
    position: absolute;
    width: 100%;
    height: 100%;
    object-fit: cover;
    object-position: top;
  }
  :global([data-theme="dark"]) img {
    filter: brightness(0.86);
  }
</style>
