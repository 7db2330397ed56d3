<script lang="ts" generics="const Value">
  import type { HTMLSelectAttributes } from "svelte/elements";

  interface Props extends Omit<HTMLSelectAttributes, "value"> {
    value: Value;
    choices: readonly (readonly [value: NoInfer<Value>, label: string])[];
  }
  let { value = $bindable(), choices, ...attributes }: Props = $props();
</script>

<select class="field" {...attributes} bind:value>
  {#each choices as [choice, label] (choice)}<option value={choice}>{label}</option>{/each}
</select>
