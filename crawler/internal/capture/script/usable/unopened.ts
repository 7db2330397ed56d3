// What no switch can reach is shown.

import { childrenOf, floats, force, hasContent, isVisible, select } from "../dom";
import { page } from "../world/page";
import { finishAnimations } from "../world/paint";
import { kindOf, targetsOf } from "./controls";
import { expose } from "./wiring";

const selfOpening = "label[for],input[type=checkbox],summary,[popovertarget]";

/** Shows the panels whose markup says that they open, but whose controls did nothing or were never reached. */
export function showUnopened(unreached: HTMLElement[]): void {
  const controls = select(
    "[aria-expanded=false],[role=tab],[data-toggle=collapse],[data-bs-toggle=collapse],[data-toggle=tab],[data-bs-toggle=tab]",
  ).filter(
    (control) =>
      !control.matches(`[data-sitekeep],${selfOpening}`) &&
      (isVisible(control) || control.closest("[data-sitekeep-panel]")),
  );
  const panels = [
    ...unreached,
    ...controls.flatMap(targetsOf),
    ...select("[role=tabpanel]").filter((panel) => panel.parentElement && isVisible(panel.parentElement)),
  ];
  const closed = panels.filter((panel) => {
    const isFolded = !isVisible(panel) || panel.offsetHeight === 0;
    return (
      isFolded &&
      !panel.closest("[data-sitekeep-panel],dialog,[role=dialog],[role=listbox]") &&
      !panel.querySelector("[data-sitekeep-panel]") &&
      hasContent(panel) &&
      !floats(panel)
    );
  });
  for (const panel of closed) {
    expose(panel, { visibility: "visible", opacity: "1", height: "auto", "max-height": "none" });
    if (getComputedStyle(panel).display === "none") force(panel, { display: "block" });
    page.reworked = true;
  }
}

/** A script that slides a `details` open keeps its content hidden meanwhile, which the browser then cannot show. */
export function freeDetails(): void {
  const kinds = new Map<string, HTMLDetailsElement[]>();
  for (const fold of select<HTMLDetailsElement>("details:not([open],[name])"))
    if (fold.checkVisibility() || fold.closest("[data-sitekeep-panel]"))
      kinds.set(kindOf(fold), [...(kinds.get(kindOf(fold)) ?? []), fold]);
  const contentOf = (fold: HTMLElement) =>
    childrenOf(fold).filter((part) => !part.matches("summary") && hasContent(part));
  const isHeld = (part: HTMLElement) => {
    const { display, visibility, opacity, overflowY } = getComputedStyle(part);
    const isFlat = overflowY !== "visible" && part.checkVisibility() && part.clientHeight === 0;
    return display === "none" || visibility === "hidden" || opacity === "0" || isFlat;
  };
  const samples = [...kinds.values()].flatMap((folds) => folds[0] ?? []);
  for (const fold of samples) fold.open = true;
  if (samples.length) finishAnimations();
  const held = samples.filter((fold) => contentOf(fold).every(isHeld));
  for (const fold of samples) fold.open = false;
  for (const part of held.flatMap((fold) => kinds.get(kindOf(fold)) ?? []).flatMap(contentOf)) {
    expose(part, { visibility: "visible", opacity: "1", height: "auto", "max-height": "none" });
    if (getComputedStyle(part).display === "none") force(part, { display: "block" });
    page.reworked = true;
  }
}
