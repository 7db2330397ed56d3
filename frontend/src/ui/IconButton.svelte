<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";

  interface Props {
    icon: LucideIcon;
    label: string;
    shortcut?: string;
    pressed?: boolean;
    filled?: boolean;
    disabled?: boolean;
    onclick: () => void;
  }
  let { icon: Icon, label, shortcut, pressed, filled, disabled, onclick }: Props = $props();
</script>

<!-- aria-disabled, since a button that is really disabled drops the keyboard's place. -->
<button
  type="button"
  class="button quiet icon"
  aria-label={label}
  title={shortcut ? `${label} (${shortcut})` : label}
  aria-pressed={pressed}
  aria-disabled={disabled}
  onclick={() => disabled || onclick()}
>
  <Icon size={18} fill={filled ? "currentColor" : "none"} />
</button>
