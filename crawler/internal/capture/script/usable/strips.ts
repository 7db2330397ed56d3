// Finds sets of tabs: by their roles, or as a row of like things to press of which one is marked.

import {
  childrenOf,
  floats,
  hasContent,
  holds,
  labelOf,
  leadsElsewhere,
  lineage,
  namesOf,
  parentOf,
  select,
  textOf,
} from "../dom";
import { listened } from "../world/listeners";
import { inOrder, isHovered, isLink, isPressable, targetsOf } from "./controls";
import { isHeading, isSafeToPress } from "./press";
import type { Sight } from "./sight";

const tabs =
  "[role=tab],[data-toggle=tab],[data-toggle=pill],[data-bs-toggle=tab],[data-bs-toggle=pill],[data-bs-toggle=list]";
const activeNames = /\b(active|current|cur|curr|selected|on|this|act|a|hover|now|sel)\b/;

/** Outside a form, radio buttons are a theme's way of drawing tabs. */
export function radioOf(label: Element): HTMLInputElement | undefined {
  const input = label instanceof HTMLLabelElement ? label.control : null;
  return input instanceof HTMLInputElement && input.type === "radio" && !input.form ? input : undefined;
}

export function isChosen(tab: Element): boolean {
  const marked = (element: Element | null) =>
    !!element &&
    (element.matches(
      "[aria-selected=true],[aria-pressed=true],[aria-current],[data-state=active],[active],[selected]",
    ) ||
      activeNames.test(namesOf(element).replace(/^.*? /, (id) => (element.id ? " " : id))));
  return (
    !!radioOf(tab)?.checked ||
    marked(tab) ||
    marked(tab.firstElementChild) ||
    (tab.parentElement?.children.length === 1 && marked(tab.parentElement))
  );
}

/** A small picture that answers to the pointer, as those do that choose a product's large one. */
function isThumbnail(item: HTMLElement): boolean {
  const picture = item.matches("img") ? item : item.querySelector("img");
  if (!picture || textOf(item, 1) || item.offsetHeight > 200 || leadsElsewhere(picture.closest("a"))) return false;
  return lineage(picture, 3).some(
    (part) =>
      holds(item, part) && (isPressable(part) || listened.hovered.has(part) || part.hasAttribute("onmouseover")),
  );
}

/** A plain box with a listener of its own and a few words, as a list that fills a pane beside it has. */
const isEntry = (item: HTMLElement): boolean =>
  listened.pressed.has(item) &&
  item.matches("div,li,span") &&
  item.childElementCount === 0 &&
  !item.closest("nav,header,footer") &&
  /^.{1,30}$/.test(textOf(item, 40));

/** A row of like things to press, of which one is marked as chosen. */
function asStrip(parent: HTMLElement, sight: Sight): HTMLElement[] | undefined {
  if (parent.children.length > 30) return undefined;
  const chosen = childrenOf(parent).find(isChosen);
  const named = /\btab(s|bar|list)?\b/.test(namesOf(parent) + namesOf(parent.firstElementChild ?? parent));
  const isSideList = () => parent.children.length > 2 && childrenOf(parent).every(isEntry);
  const model =
    chosen ?? (named || isSideList() || childrenOf(parent).every(isThumbnail) ? parent.firstElementChild : null);
  const items = childrenOf(parent).filter(
    (child) => model && child.localName === model.localName && sight.shows(child),
  );
  if (items.length < 2 || items.filter(isChosen).length > 1) return undefined;
  // Items that each hold their own panel are an accordion.
  const holdsPanel = (item: HTMLElement) =>
    [...item.querySelectorAll<HTMLElement>("div,p,dd,section")].some(
      (part) => sight.hidden.has(part) && hasContent(part) && !floats(part),
    );
  if (items.every((item) => item === chosen || holdsPanel(item))) return undefined;
  const fits = (item: HTMLElement) => {
    const inner = item.querySelector<HTMLElement>("a,button") ?? item;
    const [target] = targetsOf(inner);
    if (
      labelOf(item).length > 80 ||
      !hasContent(item) ||
      item.querySelector("ul,ol,input,[aria-expanded]") ||
      item.matches("[aria-expanded],label[for]")
    )
      return false;
    if (isLink(item)) return isHovered(item);
    return (
      isThumbnail(item) ||
      isPressable(item) ||
      isPressable(inner) ||
      isHovered(item) ||
      (target
        ? item === chosen || !sight.shows(target)
        : named || listened.pressed.has(parent) || getComputedStyle(item).cursor === "pointer")
    );
  };
  return items.every(fits) ? items : undefined;
}

/** Lists sets of tabs, those inside other tabs first. */
export function findTabs(
  roots: HTMLElement[],
  sight: Sight,
  taken: (element: HTMLElement) => boolean,
): HTMLElement[][] {
  const usable = (element: HTMLElement) =>
    roots.some((root) => holds(root, element)) && sight.shows(element) && !taken(element);
  const sets = new Map<Element, HTMLElement[]>();
  for (const tab of select(tabs).filter(usable)) {
    const strip =
      tab.closest("[role=tablist]") ??
      (tab.parentElement?.children.length === 1 ? tab.parentElement.parentElement : parentOf(tab));
    if (
      strip &&
      !tab.querySelector(tabs) &&
      !tab.matches("[aria-expanded]:not([aria-selected]):not([data-toggle]),label[for]")
    )
      sets.set(strip, [...(sets.get(strip) ?? []), tab]);
  }
  for (const label of select("[class*=tab i] > label[for]").filter((label) => radioOf(label) && usable(label))) {
    if (label.parentElement) sets.set(label.parentElement, [...(sets.get(label.parentElement) ?? []), label]);
  }
  const marks =
    "[class*=active i],[class*=current i],[class*=selected i],[class*=this],.cur,.on,.a,.act,.hover,.now,.sel,[aria-pressed=true],[aria-selected=true],[data-state=active],[class*=tab i]:not([class*=table i])";
  const pictures = [...listened.pressed, ...listened.hovered, ...select("img:is([onclick],[onmouseover])")].filter(
    (element) => element.matches("img,:has(>img:only-child)"),
  );
  const entries = [...listened.pressed].filter((item) => isEntry(item as HTMLElement));
  const parents = new Set(
    [...select(marks), ...pictures, ...entries].flatMap((mark) => [
      mark.parentElement,
      mark.parentElement?.children.length === 1 ? mark.parentElement.parentElement : null,
    ]),
  );
  for (const parent of parents) {
    const strip =
      parent && parent.children.length > 1 && usable(parent) && !parent.querySelector(tabs)
        ? asStrip(parent, sight)
        : undefined;
    if (parent && strip) sets.set(parent, strip);
  }
  return [...sets]
    .sort(([a], [b]) => inOrder(b, a))
    .map(([, set]) => set.filter((tab) => isSafeToPress(tab) || isHeading(tab)))
    .filter((set) => set.length > 1);
}
