/** Keys that are pressed with Ctrl, or Cmd on a Mac. The window's menus send the same commands by name. */
const keys = {
  newSite: "n",
  library: "y",
  search: "k",
  export: "e",
  settings: ",",
  address: "l",
  back: "[",
  forward: "]",
  find: "f",
  findNext: "g",
  contents: "b",
  readingView: "j",
  bookmark: "d",
  highlight: "u",
  print: "p",
  zoomIn: "=",
  zoomOut: "-",
  zoomReset: "0",
} as const;

export type Shortcut = keyof typeof keys;
export type Command = Shortcut | "findPrevious" | "import" | "escape" | "leavePage";

export type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

export const onMac = () => /Mac/.test(navigator.platform);

export function commandFor(press: KeyPress, mac = onMac()): Command | undefined {
  if (press.key === "Escape") return "escape";
  if (press.key === "F6") return "leavePage";
  if (press.key === "F3") return press.shiftKey ? "findPrevious" : "findNext";
  if (press.altKey) {
    const arrows: Record<string, Command> = { ArrowLeft: "back", ArrowRight: "forward" };
    return mac || press.ctrlKey ? undefined : arrows[press.key]; // on a Mac these move by a word
  }
  if (!(mac ? press.metaKey : press.ctrlKey)) return undefined;
  if (press.key === "+") return "zoomIn";
  // A keyboard without Latin letters is matched by the key's place.
  const key = (/^[ -~]+$/.test(press.key) ? press.key : press.code.replace("Key", "")).toLowerCase();
  if (press.shiftKey && /[a-z]/.test(key)) return key === keys.findNext ? "findPrevious" : undefined;
  return (Object.keys(keys) as Shortcut[]).find((name) => keys[name] === key);
}

export const shortcutLabel = (name: Shortcut) => (onMac() ? "⌘" : "Ctrl ") + keys[name].replace("=", "+").toUpperCase();
