import type { Command } from "./shortcuts";

type Handlers = Partial<Record<Command, () => unknown>>;

const listening: Handlers[] = [];
let last = { name: "", source: "", time: 0 };

/** Handles commands for as long as the calling component is shown. */
export function onCommands(handlers: Handlers) {
  $effect(() => {
    listening.unshift(handlers);
    return () => listening.splice(listening.indexOf(handlers), 1);
  });
}

/** Reports whether anything took the command. An open dialog keeps the keyboard to itself. */
export function runCommand(name: string | undefined, source: "menu" | "keys"): boolean {
  if (!name || document.querySelector("dialog[open]")) return false;
  const handler = listening.find((handlers) => name in handlers)?.[name as Command];
  // Some systems give one key press both to the native menu and to the page.
  const echo = name === last.name && source !== last.source && performance.now() - last.time < 250;
  last = { name, source, time: performance.now() };
  if (!echo) handler?.();
  return Boolean(handler);
}
