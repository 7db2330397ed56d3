<script lang="ts">
  /** Without a fraction, the bar shows only that work goes on. */
  let { label, fraction, resting }: { label: string; fraction?: number; resting?: boolean } = $props();
  const percent = $derived(fraction === undefined ? undefined : Math.round(Math.min(fraction, 1) * 100));
</script>

<div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
  <div class={["bar", { resting, unknown: percent === undefined }]} style:width="{Math.max(percent ?? 30, 2)}%"></div>
</div>

<style>
  .track {
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--sunken);
  }
  .bar {
    height: 100%;
    border-radius: 3px;
    background: var(--accent);
    transition: width 0.3s;
  }
  .resting {
    background: var(--edge);
  }
  .unknown {
    animation: sweep 1.6s ease-in-out infinite;
  }
  @keyframes sweep {
    from {
      translate: calc(-100% * var(--onward));
    }
    to {
      translate: calc(340% * var(--onward));
    }
  }
</style>
