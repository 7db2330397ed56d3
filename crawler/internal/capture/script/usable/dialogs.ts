// What lies over the whole page: dialogs, drawers and a phone's menus. They stay where the page put them, and can be closed.

import { childrenOf, create, floats, force, hasContent, labelOf, leadsElsewhere, namesOf, outermost } from "../dom";
import { coversWindow, isClear, isPopUp } from "./views";
import { cover, disarm, expose, surfacesOf } from "./wiring";
import { closeWords, meansClose, meansPrevious } from "./words";

const isFixed = (element: Element): boolean => getComputedStyle(element).position === "fixed";

function isPainted(element: Element): boolean {
  const { backgroundColor, backdropFilter } = getComputedStyle(element);
  return !isClear(backgroundColor) || backdropFilter !== "none";
}

/** An element and those just inside it, among which are a dialog's wrappers, backdrop and card. */
function layersOf(root: HTMLElement): HTMLElement[] {
  const layers = [root];
  for (let i = 0; i < layers.length && layers.length < 24; i++)
    layers.push(...childrenOf(layers[i] ?? root).slice(0, 6));
  return layers;
}

export const backdropsIn = (revealed: HTMLElement[]): HTMLElement[] =>
  revealed.filter((box) => !hasContent(box) && floats(box) && isPainted(box) && coversWindow(box));

/** Whether what a control showed takes over the window, rather than hanging from the control. */
export function isDialog(roots: HTMLElement[], backdrops: HTMLElement[], onPhone: boolean): boolean {
  const layers = roots.filter(isPopUp).flatMap(layersOf);
  const takesOver = (layer: HTMLElement) =>
    layer.matches(":modal,[aria-modal=true]") ||
    (isFixed(layer) && (onPhone || (isPainted(layer) && layer.offsetHeight >= innerHeight * 0.85))) ||
    (floats(layer) && isPainted(layer) && coversWindow(layer));
  return layers.length > 0 && (backdrops.length > 0 || layers.some(takesOver));
}

export function closersIn(dialog: HTMLElement): HTMLElement[] {
  const candidates = "button,a,[role=button],input[type=button],[class*=close i],[data-dismiss],[data-bs-dismiss]";
  return outermost(
    [...dialog.querySelectorAll<HTMLElement>(candidates)].filter((button) => {
      const label = labelOf(button);
      if (label.length > 30 || leadsElsewhere(button) || button.querySelector("a[href],input,label")) return false;
      return (
        button.getAttributeNames().some((name) => /^data-.*(dismiss|close)$/.test(name)) ||
        /\b(g?close|dismiss)\b/.test(namesOf(button)) ||
        meansClose(label) ||
        meansClose(button.getAttribute("aria-label") ?? "")
      );
    }),
  );
}

export const topLayer = "2147483000";

export function closeButton(input: string): HTMLElement {
  const style =
    `all:initial;position:fixed;top:8px;right:8px;z-index:${topLayer};width:40px;border-radius:50%;cursor:pointer;` +
    "background:#222c;color:#fff;font:26px/40px system-ui,sans-serif;text-align:center";
  const button = create("label", { for: input, title: closeWords(), style });
  button.textContent = "×";
  return button;
}

/** Makes a dialog's own buttons, and the space around it, turn its input off. */
export function addClosers(panels: HTMLElement[], input: string): void {
  const closers = panels.flatMap(closersIn).filter((closer) => closer.checkVisibility());
  const spaces = panels.flatMap(layersOf).filter((layer) => coversWindow(layer) && !layer.matches("img,a,label"));
  for (const closer of closers) cover(surfacesOf(disarm(closer)), { for: input });
  for (const space of spaces.filter(floats)) {
    space.style.isolation = "isolate";
    space.append(
      create("label", { for: input, style: "all:unset;position:absolute;inset:0;z-index:-1;pointer-events:auto" }),
    );
  }
  if (!closers.length) panels.findLast(hasContent)?.append(closeButton(input));
}

/** Frees a dialog from the place that a script worked out for one window, or that only the browser's top layer gave it. */
export function fitDialog(root: HTMLElement): void {
  if (root instanceof HTMLDialogElement) {
    force(root, { position: "fixed", "z-index": topLayer, "box-shadow": "0 0 0 100vmax #0007", overflow: "auto" });
    root.open = true;
  }
  const isPlaced = ({ style }: HTMLElement) => /^[1-9].*px/.test(style.left) && /px/.test(style.top);
  const card = layersOf(root).find((layer) => isPlaced(layer) && floats(layer) && hasContent(layer));
  if (card && card.offsetHeight < innerHeight * 0.99)
    force(card, {
      position: "fixed",
      inset: "0",
      margin: "auto",
      transform: "none",
      width: `${card.offsetWidth}px`,
      height: "fit-content",
      "max-width": "96vw",
      "max-height": "92vh",
      "box-sizing": "border-box",
      overflow: "auto",
    });
}

/** A phone's menu may slide between lists, of which one is in view. They are put one below the other. */
export function stackPanes(root: HTMLElement): void {
  const { left, right, width } = root.getBoundingClientRect();
  const isAside = (pane: HTMLElement) => {
    const box = pane.getBoundingClientRect();
    return box.width > 0 && (box.right <= left + 4 || box.left >= right - 4);
  };
  for (const track of layersOf(root).slice(1)) {
    const panes = childrenOf(track);
    const isPane = (pane: HTMLElement) =>
      !floats(pane) && pane.offsetWidth > width * 0.7 && pane.offsetTop === panes[0]?.offsetTop;
    if (panes.length < 2 || !panes.every(isPane) || !panes.some(isAside) || panes.every(isAside)) continue;
    for (const [pane, aside] of panes.map((pane) => [pane, isAside(pane)] as const)) {
      expose(pane, { order: aside ? "1" : "0", flex: "none", height: "auto", overflow: "visible" });
      for (const button of pane.querySelectorAll<HTMLElement>(":scope > button"))
        if (meansPrevious(labelOf(button))) force(button, { display: "none" });
    }
    force(track, { display: "flex", "flex-direction": "column", transform: "none", "overflow-y": "auto" });
    return;
  }
}
