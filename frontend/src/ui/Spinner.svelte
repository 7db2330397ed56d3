<script lang="ts">
  import LoaderCircle from "@lucide/svelte/icons/loader-circle";

  let { label }: { label: string } = $props();
</script>

<p class="row muted" role="status"><LoaderCircle size={16} class="spin" />{label}</p>
