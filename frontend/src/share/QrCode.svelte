<script lang="ts">
  import { t } from "../i18n/index.svelte";

  let { rows }: { rows: string[] } = $props();
  const path = $derived(
    rows
      .flatMap((row, y) =>
        [...row.matchAll(/1+/g)].map(({ 0: run, index }) => `M${index} ${y}h${run.length}v1H${index}z`),
      )
      .join(""),
  );
</script>

<!-- Dark on light in either theme, since not every camera reads it reversed. -->
<svg viewBox="0 0 {rows.length} {rows.length}" role="img" aria-label={t("qrCode")} shape-rendering="crispEdges">
  <path d={path} />
</svg>

<style>
  svg {
    justify-self: center;
    width: min(100%, 320px, 38vh);
    border-radius: 10px;
    background: #fff;
    fill: #000;
  }
</style>
