// What is in the window, and how to bring a passage there.
import { ancestorsOf, type View } from "./frames";

export interface Box {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** A rectangle in its window's own pixels. Under CSS zoom, WebKit measures in the page's and Chromium in the window's. */
export function boxOf({ top, bottom, left, right }: Box, view: Window): Box {
  const { body, documentElement } = view.document;
  const zoom = Number(documentElement.style.getPropertyValue("zoom")) || 1;
  const inPagePixels = zoom !== 1 && Math.abs(body.getBoundingClientRect().width - body.offsetWidth) < 2;
  const unit = inPagePixels ? zoom : 1;
  return { top: top * unit, bottom: bottom * unit, left: left * unit, right: right * unit };
}

export const viewOf = (range: Range): View => range.startContainer.ownerDocument?.defaultView ?? window;

const firstLine = (range: Range): Box => range.getClientRects()[0] ?? range.getBoundingClientRect();

/** How far down its window a passage starts, from 0 to 1. */
export const heightOf = (range: Range): number =>
  boxOf(firstLine(range), viewOf(range)).top / viewOf(range).innerHeight;

function rangeFrom(node: Text, offset: number): Range {
  const range = node.ownerDocument.createRange();
  range.selectNodeContents(node);
  range.setStart(node, offset);
  return range;
}

/** From the first word of the first line of a text that starts at or below a height. */
function lineBelow(node: Text, y: number, view: View): Range | undefined {
  const words = [...node.data.matchAll(/\S{1,20}/gu)].map(({ index }) => index);
  const isBelow = (word: number): boolean => boxOf(firstLine(rangeFrom(node, words[word] ?? 0)), view).top >= y;
  let low = 0;
  for (let high = words.length; low < high;) {
    const middle = (low + high) >> 1;
    if (isBelow(middle)) high = middle;
    else low = middle + 1;
  }
  const start = words[low];
  return start === undefined ? undefined : rangeFrom(node, start);
}

/** The topmost text in the window that moves when `scroller` does. */
export function firstInSight(view: View, scroller: Element): Range | undefined {
  const staysBehind = (box: Element): boolean =>
    !box.contains(scroller) &&
    (box.matches("nav, aside, [role=navigation]") || /fixed|sticky/.test(getComputedStyle(box).position));
  const tried = new Set<Element>();
  for (let y = 4; y < view.innerHeight; y += 11) {
    for (const share of [0.5, 0.36, 0.64, 0.22]) {
      const x = view.innerWidth * share;
      let element = view.document.elementFromPoint(x, y);
      element = element?.shadowRoot?.elementFromPoint(x, y) ?? element;
      if (!element || tried.has(element)) continue;
      tried.add(element);
      const boxes = [element, ...ancestorsOf(element)];
      if (!boxes.includes(scroller) || boxes.some(staysBehind)) continue;
      for (const node of element.childNodes) {
        const line = node.nodeType === Node.TEXT_NODE ? lineBelow(node as Text, y - 12, view) : undefined;
        if (line && line.getClientRects().length > 0 && heightOf(line) < 1) return line;
      }
    }
  }
  return undefined;
}

/** Scrolls until a distance is nil. The first move also learns how far one unit goes, which zoom alters. */
function slide(box: Element, side: "top" | "left", distance: () => number): void {
  const position = (): number => (side === "top" ? box.scrollTop : box.scrollLeft);
  const [start, before] = [position(), distance()];
  if (Math.abs(before) < 1) return;
  box.scrollBy({ [side]: before, behavior: "instant" });
  const after = distance();
  if (Math.abs(after) >= 1 && after !== before)
    box.scrollBy({ [side]: (after * (position() - start)) / (before - after), behavior: "instant" });
}

/**
 * Scrolls every box around a passage, sideways too. It ends at `height` in the window, or with none in the middle,
 * unless it is well in view already.
 */
export function scrollTo(range: Range, height?: number): void {
  const view = viewOf(range);
  const root = view.document.scrollingElement ?? view.document.documentElement;
  const scrolls = (box: Element): boolean =>
    box !== root && box.parentElement !== null && !["visible", "clip"].includes(getComputedStyle(box).overflowY);
  const line = (): Box => boxOf(firstLine(range), view);
  for (const box of [...ancestorsOf(range.startContainer).filter(scrolls), root]) {
    const whole = { top: 0, left: 0, bottom: view.innerHeight, right: view.innerWidth };
    const port = box === root ? whole : boxOf(box.getBoundingClientRect(), view);
    if (line().left < port.left || line().right > port.right)
      slide(
        box,
        "left",
        () => line().left - Math.max(port.left, (port.left + port.right - (line().right - line().left)) / 2),
      );
    const tall = port.bottom - port.top;
    if (height !== undefined && tall > view.innerHeight * 0.6)
      slide(box, "top", () => line().top - height * view.innerHeight);
    else if (line().top < port.top + tall * 0.15 || line().bottom > port.bottom - tall * 0.15)
      slide(box, "top", () => line().top - port.top - tall * 0.4);
  }
  if (view !== window) view.frameElement?.scrollIntoView({ block: "nearest", behavior: "instant" });
}

const isLarge = (box: Element, view: View): boolean =>
  box.scrollHeight > box.clientHeight &&
  boxOf(box.getBoundingClientRect(), view).bottom - boxOf(box.getBoundingClientRect(), view).top >
    view.innerHeight * 0.6 &&
  box.getBoundingClientRect().width > view.innerWidth * 0.45;

/** The window's own scrolling element, or the panel in its middle that scrolls in its place. */
export function scrollerOf(view: View): Element {
  const whole = view.document.scrollingElement ?? view.document.documentElement;
  const middle = view.document.elementFromPoint(view.innerWidth * 0.55, view.innerHeight / 2);
  if (!middle || whole.scrollHeight > whole.clientHeight * 1.2) return whole;
  const scrolls = (box: Element): boolean => isLarge(box, view) && /auto|scroll/.test(getComputedStyle(box).overflowY);
  return [middle, ...ancestorsOf(middle)].reverse().find(scrolls) ?? whole;
}
