import type { PageMessage } from "./protocol";

/** Hands the app its shortcuts, which a frame would otherwise keep to itself. */
export function watchKeys(page: Document, tell: (message: PageMessage) => void): void {
  page.addEventListener("keydown", (event) => {
    const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
    const isShortcut = ctrlKey || metaKey || altKey || ["Escape", "F3", "F6"].includes(key);
    if (!isShortcut || event.isComposing || ["Control", "Meta", "Alt", "Shift"].includes(key)) return;
    if (event.getModifierState("AltGraph")) return;
    const isTyping = (event.composedPath()[0] as Partial<Element>).matches?.("input, textarea") ?? false;
    if (isTyping && (key.startsWith("Arrow") || (altKey && key.length === 1))) return;

    // Copying, selecting and moving about stay the browser's. These would search or leave the app's own window.
    const isApps = (ctrlKey || metaKey) && /^[bdefgjklnpuy,[\]0=+-]$/i.test(key);
    if (isApps || key === "F3" || key === "F6" || (altKey && /^Arrow(Left|Right)$/.test(key))) event.preventDefault();
    tell({ type: "key", key, code, ctrlKey, metaKey, altKey, shiftKey });
  });
}
