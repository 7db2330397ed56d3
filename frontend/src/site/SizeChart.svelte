<script lang="ts">
  import type { Schema } from "../api/client";
  import { size, t } from "../i18n/index.svelte";

  let { sizes }: { sizes: Schema<"KindSize">[] } = $props();
  const labels = {
    pages: "kindPages",
    pictures: "kindPictures",
    media: "kindMedia",
    styles: "kindStyles",
    documents: "kindDocuments",
  } as const;
  const parts = $derived(
    sizes.map((part, at) => ({ ...part, colour: `var(--chart-${at + 1})` })).filter((part) => part.bytes > 0),
  );
</script>

<section class="stack" aria-label={t("sizeByKind")}>
  <div class="bar">
    {#each parts as part (part.kind)}<span style:flex-grow={part.bytes} style:background={part.colour}></span>{/each}
  </div>
  <ul class="row wrap">
    {#each parts as part (part.kind)}
      <li class="row">
        <span class="key" style:background={part.colour}></span>{t(labels[part.kind])}
        <span class="muted figures">{size(part.bytes)}</span>
      </li>
    {/each}
  </ul>
</section>

<style>
  section {
    gap: 10px;
    margin-top: 6px;
  }
  .bar {
    display: flex;
    gap: 2px;
    height: 14px;
    overflow: hidden;
    border-radius: 5px;
  }
  .bar span {
    min-width: 4px;
  }
  ul {
    gap: 4px 24px;
  }
  .key {
    width: 10px;
    height: 10px;
    border-radius: 3px;
  }
</style>
