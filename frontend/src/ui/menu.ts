import type { LucideIcon } from "@lucide/svelte";

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  run: () => unknown;
  danger?: boolean;
  /** Starts a new group. */
  apart?: boolean;
}
