// A view is what a control was seen to show. It is recorded on the running page and built into the stopped one.

import { childrenOf, floats, hasContent, holds, lineage, parentOf, stylesOf, type Styles } from "../dom";
import { copyOf } from "../freeze/copy";

/** Gives, for a node of the running page, the node that stands for it in the copy. */
export type Resolve = <T extends Node>(node: T) => T;

export interface Look {
  element: HTMLElement;
  pseudo: string;
  styles: Styles;
}

export interface Panel {
  copy: HTMLElement;
  original: HTMLElement;
  /** Whether the original is shown at first, with other content. */
  replaces: boolean;
  /** Where it was, for one that the page adds only when it is opened. */
  parent: Node | null;
  earlier: Node[];
  /** Whether it lay far from its control, or over the whole page, and is to hang below the control instead. */
  popsUp: boolean;
  floats: boolean;
  /** How it and what is in it looked when open, which may have depended on a class further up. */
  looks: Look[];
}

export interface View {
  control: HTMLElement;
  /** Whether pointing at the control opened it. */
  hovers: boolean;
  /** Other controls that do the same, such as the icon beside a folder's name. */
  alsoBy?: HTMLElement[];
  /** Set if it lies over the whole page. `content` then tells whether another control opens the same. */
  isDialog?: boolean;
  content?: string;
  /** Set if the control is a field or one of its options, whose being chosen is the switch. */
  isField?: boolean;
  panels: Panel[];
  hides: HTMLElement[];
  looks: Look[];
}

/** One view is a switch. Several are tabs, of which the one without panels is shown at first. */
export interface Plan {
  views: View[];
  chosen?: HTMLElement;
  resolve: Resolve;
}

/** What a control has just shown on the running page. */
export interface Showing {
  control: HTMLElement;
  roots: HTMLElement[];
  /** Those of the roots that showed before, with other content. */
  swapped: HTMLElement[];
  isDialog?: boolean;
  onPhone: boolean;
}

const words = (text: string): string[] => text.split(" ");
const showing = words("display visibility opacity transform");
const unfolding = words(
  "height max-height overflow-x overflow-y grid-template-rows -webkit-line-clamp mask-image text-wrap-mode",
);
const placing = words(
  "position top right bottom left z-index pointer-events clip clip-path scale translate content-visibility width max-width padding-top padding-bottom",
);
const marking = words(
  "color background-color background-image box-shadow opacity transform rotate filter text-shadow border-top-color border-right-color border-bottom-color border-left-color border-bottom-width border-bottom-style font-weight",
);

/** Computed values, in which `auto` is still `auto`. */
export function computed(element: Element, names: string[], pseudo: string): Styles {
  if (pseudo) return stylesOf(element, names, pseudo);
  const map = element.computedStyleMap();
  return Object.fromEntries(names.map((name) => [name, map.get(name)?.toString() ?? ""]));
}

const look = (element: HTMLElement, names: string[], pseudo = ""): Look => ({
  element,
  pseudo,
  styles: computed(element, names, pseudo),
});

const withPseudos = (element: HTMLElement, names: string[]): Look[] => [
  look(element, names),
  ...["::before", "::after"].map((pseudo) => look(element, [...marking, "content", "display"], pseudo)),
];

/** How a control looks in its present state: its colours, and the turn of its arrow. */
export function looksOfControl(control: HTMLElement): Look[] {
  const parent = control.parentElement?.children.length === 1 ? [control.parentElement] : [];
  return [...parent, control, ...[...control.querySelectorAll<HTMLElement>("*")].slice(0, 4)].flatMap((element) =>
    withPseudos(element, marking),
  );
}

export const looksOfBox = (box: HTMLElement): Look[] => withPseudos(box, [...unfolding, "display"]);

export const looksOfMarker = (marker: HTMLElement): Look[] => [look(marker, words("left width transform"))];

export const isClear = (colour: string): boolean => /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);

export function coversWindow(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth * 0.9 && height >= innerHeight * 0.85;
}

/** The box of a menu or dialog, inside the wrappers and backdrops around it. */
function cardIn(root: HTMLElement): HTMLElement | undefined {
  let covered = false;
  for (let at: HTMLElement | undefined = root, depth = 0; at && depth < 6; depth++) {
    const covers: boolean = coversWindow(at);
    if (!covers && (covered || floats(at)) && at.offsetHeight > 0) return at;
    covered ||= covers && floats(at);
    const inner: HTMLElement[] = childrenOf(at).filter(hasContent);
    if (inner.length !== 1) return covered ? at : undefined;
    if (
      !covered &&
      at.offsetHeight > 0 &&
      at.getBoundingClientRect().height > 0 &&
      !floats(at) &&
      getComputedStyle(at).display !== "contents"
    )
      return undefined;
    at = inner[0];
  }
  return undefined;
}

export const isNear = (control: Element, other: Element, levels: number): boolean =>
  lineage(control, levels + 1).some((above) => holds(above, other) && (above !== document.body || !floats(other)));

export const isPopUp = (root: HTMLElement): boolean => cardIn(root) !== undefined;

export function recordPanel(root: HTMLElement, shown: Showing, copies: Map<Node, Node>): Panel {
  const { control, isDialog, onPhone } = shown;
  const replaces = shown.swapped.includes(root);
  const card = replaces || isDialog ? undefined : cardIn(root);
  const isFixed =
    !!card && lineage(card).some((above) => holds(root, above) && getComputedStyle(above).position === "fixed");
  const popsUp =
    !!card &&
    !onPhone &&
    (isFixed || parentOf(root) === document.body || !isNear(control, root, 4)) &&
    !(parentOf(control) === parentOf(root) && !isFixed);
  const original = popsUp && card ? card : root;
  const copy = copyOf(original, copies);
  const earlier: Node[] = [];
  for (let sibling = root.previousSibling; sibling && earlier.length < 50; sibling = sibling.previousSibling)
    earlier.push(sibling);
  const inherited = popsUp ? words("color font-family font-size background-color") : [];
  // A class on the body often lays out all of a dialog or of a phone's menu.
  const laidOut = isDialog || onPhone ? words("background-color color flex-direction text-align") : [];
  const inside = [...original.querySelectorAll<HTMLElement>("*")].slice(0, laidOut.length ? 200 : 60);
  const looks = [
    look(original, [...showing, ...unfolding, ...placing, ...inherited, ...laidOut]),
    ...inside.map((inner, i) => look(inner, laidOut.length && i < 8 ? [...showing, ...placing, ...laidOut] : showing)),
  ].flatMap((seen) => (copies.has(seen.element) ? { ...seen, element: copies.get(seen.element) as HTMLElement } : []));
  return { copy, original, replaces, parent: root.parentNode, earlier, popsUp, floats: !!card, looks };
}
