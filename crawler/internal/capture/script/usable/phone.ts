// The page at a phone's width: controls that show only there, and sizes that a script worked out for a wide window.

import { hasContent, holds, isElement, lineage, outermost, select, textOf } from "../dom";
import { copyOf } from "../freeze/copy";
import { templateKey } from "../world/notes";
import { paint } from "../world/paint";
import { alter } from "./press";
import { setWidth } from "../world/window";
import { kindOf, pressables } from "./controls";
import { explore } from "./explore";
import { Probe } from "./probe";
import { Sight } from "./sight";
import type { Resolve } from "./views";
import { addRule, mark, markPanel } from "./wiring";

const narrow = "@media (max-width:1000px)";
const sized = "[style*='width'],[style*='left'],[style*='translate']";

/** Equal for pages that would show the same at a phone's width, or undefined for one that phones show as it is. */
export function phoneKey(sight: Sight): string | undefined {
  if (!document.querySelector("meta[name=viewport][content*=width]")) return undefined;
  const hidden = pressables().filter((control) => !sight.shows(control));
  return templateKey(`phone ${[...new Set([...hidden, ...select(sized)].map(kindOf))].sort().join()}`);
}

/** Keeps the controls that a script adds for a narrow window, in place of those that it takes away. */
function keepAdded(probe: Probe, records: MutationRecord[], media: string): Resolve {
  const copies = new Map<Node, Node>();
  const unpressed = probe.unpressed();
  const controls = pressables();
  const added = outermost(records.flatMap(({ addedNodes }) => [...addedNodes].filter(isElement))).filter(
    (root) =>
      !unpressed.has(root) &&
      probe.sight.shows(root) &&
      textOf(root, 400).length < 300 &&
      controls.some((control) => holds(root, control)),
  );
  for (const root of added) {
    const parent = root.parentNode;
    if (!parent || !unpressed.has(parent)) continue;
    let next = root.nextSibling;
    while (next && !unpressed.has(next)) next = next.nextSibling;
    const removed = records
      .flatMap(({ target, removedNodes }) => (target === parent ? [...removedNodes].filter(isElement) : []))
      .filter((gone) => !gone.isConnected && unpressed.has(gone));
    // It was only drawn again.
    if (removed.some((gone) => gone.className === root.className && textOf(gone) === textOf(root))) continue;
    const copy = copyOf(root, copies);
    const build = () => {
      parent.insertBefore(copy, next?.parentNode === parent ? next : null);
      markPanel(copy, "phone");
      addRule(
        copy,
        mark(copy),
        { display: "none" },
        media.startsWith("not ")
          ? `@media ${media.slice(4)}`
          : `@media not ${media.startsWith("(") ? "all and " : ""}${media.replace(/^only /, "")}`,
      );
      if (removed.length) addRule(copy, mark(...removed), { display: "none" }, `@media ${media}`);
    };
    probe.found.parts.push(build);
  }
  return <T extends Node>(node: T) => (copies.get(node) as T | undefined) ?? node;
}

/** Narrows the window, and tries the controls that a wide one did not show. `begun` is given the probe at once. */
export async function explorePhone(wide: Probe, begun: (probe: Probe) => void): Promise<void> {
  wide.unpressed();
  wide.sight.update(wide.journal.news());
  const media = (await setWidth("phone")).find((query) => !query.includes(",")) ?? "(max-width:767px)";
  await alter(() => paint(true));
  const records = wide.journal.news();
  const leaves = (element: HTMLElement) => wide.leaves(element) || (!isOpened(element) && wide.sight.showed(element));
  const probe: Probe = new Probe(new Sight(), wide.unpressed, explore, leaves, true);
  // What a phone's control opens is copied, so the controls in it are tried again.
  const isOpened = (element: HTMLElement) =>
    probe.found.plans.some(({ views }) =>
      views.some(({ panels }) => panels.some(({ original }) => holds(original, element))),
    );
  begun(probe);
  await explore(probe, { roots: [document.body], resolve: keepAdded(probe, records, media), depth: 0 });
}

/** Lets go of the widths and places that a script set, where they make a narrow window scroll sideways. Says whether any did. */
export function fitWidth(): boolean {
  if (document.documentElement.scrollWidth <= innerWidth + 1) return false;
  const isCut = (element: HTMLElement) =>
    lineage(element)
      .slice(1, -2)
      .some((above) => getComputedStyle(above).overflowX !== "visible");
  const sticksOut = (element: HTMLElement) => element.getBoundingClientRect().right > innerWidth + 1 && !isCut(element);
  let fitted = false;
  const fit = (elements: HTMLElement[], styles: Record<string, string>) => {
    if (elements[0]) addRule(elements[0], mark(...elements), styles, narrow);
    fitted ||= elements.length > 0;
  };
  const outside = select(sized).filter(
    (element) => element.getRootNode() === document && sticksOut(element.closest("table") ?? element),
  );
  const wide = outside.filter(({ style }) => /px/.test(style.width + style.minWidth));
  fit(
    wide.filter((element) => element.matches("col,th,td")),
    { width: "auto", "min-width": "0" },
  );
  fit(
    wide.filter((element) => !element.matches("col,th,td,img")),
    { "max-width": "100%", "min-width": "0", "box-sizing": "border-box" },
  );
  // Tiles that a script has placed side by side.
  const walls = new Set(
    outside.flatMap((tile) =>
      tile.style.position === "absolute" && hasContent(tile) && tile.parentElement?.style.height
        ? tile.parentElement
        : [],
    ),
  );
  fit([...walls], { height: "auto", display: "flex", "flex-wrap": "wrap" });
  fit(
    [...walls].flatMap((wall) => [...wall.children] as HTMLElement[]),
    { position: "relative", inset: "auto", transform: "none" },
  );
  return fitted;
}
