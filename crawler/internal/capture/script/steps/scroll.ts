// Scrolls through the window and every box that scrolls, so that whatever waits to be seen is loaded.

import { isElement, isVisible, lineage, select } from "../dom";
import { survey } from "../usable/sight";
import { changes, flushChanges } from "../world/changes";
import { listened } from "../world/listeners";
import { deliverIntersections, watchesView } from "../world/observers";
import { edit, overdue, page, warn } from "../world/page";
import { paint } from "../world/paint";
import { afterScroll, waitForQuiet, whileLoading } from "../world/quiet";
import { restoreAddress } from "./load";
import { DroppedRows } from "./rows";

/** How often a page may grow at its end before it is taken to be endless. */
const mostGrowths = 40;
/** A longer page is scrolled in longer strides. */
const mostStrides = 250;

async function moveTo(box: Element, top: number): Promise<void> {
  box.scrollTo({ top, behavior: "instant" });
  const isWindow = box === document.scrollingElement;
  for (const type of ["scroll", "scrollend"])
    (isWindow ? document : box).dispatchEvent(new Event(type, { bubbles: isWindow }));
  paint(true);
  await waitForQuiet(afterScroll);
  restoreAddress();
}

/** Remembers how elements looked in view, since some pages fade them out again afterwards. */
class Appearances {
  private readonly touched = new Set<HTMLElement>();
  private readonly seen = new Map<HTMLElement, Attr[]>();
  readonly hear = (records: MutationRecord[]): void => {
    for (const { type, target } of records) if (type === "attributes" && isElement(target)) this.touched.add(target);
  };

  note(): void {
    for (const element of this.touched) {
      const { top, bottom } = element.getBoundingClientRect();
      const opacity = Number(getComputedStyle(element).opacity);
      if (bottom < 0 || top > innerHeight || !isVisible(element) || (opacity < 1 && this.seen.has(element))) continue;
      this.seen.set(
        element,
        [...element.attributes].map((attribute) => attribute.cloneNode() as Attr),
      );
    }
    this.touched.clear();
  }

  keep(): void {
    for (const [element, attributes] of this.seen) {
      const style = getComputedStyle(element);
      const faded = element.checkVisibility() && (Number(style.opacity) < 0.5 || style.visibility === "hidden");
      // Bars and buttons that follow the reader are rightly gone, and so are slides that gave way to others.
      if (!faded || style.position === "absolute" || /slide|carousel/i.test(element.getAttribute("class") ?? ""))
        continue;
      if (lineage(element).some((above) => /fixed|sticky/.test(getComputedStyle(above).position))) continue;
      edit(() => {
        for (const name of element.getAttributeNames())
          if (!attributes.some((attribute) => attribute.name === name)) element.removeAttribute(name);
        for (const attribute of attributes) element.setAttributeNode(attribute);
      });
    }
  }
}

async function scrollBox(box: Element, appearances: Appearances): Promise<void> {
  const isWindow = box === document.scrollingElement;
  const view = isWindow ? innerHeight : box.clientHeight;
  const start = box.scrollTop;
  const rows = new DroppedRows(isWindow ? document.body : box);
  let growths = 0;
  let height = box.scrollHeight;
  for (let top = 0; !overdue();) {
    const stride = rows.found ? view * 0.8 : Math.max(view * 0.8, height / mostStrides);
    top = Math.min(top + stride, Math.max(0, box.scrollHeight - view));
    const atEnd = top >= box.scrollHeight - view - 1;
    await moveTo(box, top);
    appearances.note();
    if (rows.justFound()) {
      await moveTo(box, (top = 0));
      rows.collect();
      continue;
    }
    rows.collect();
    const grew = box.scrollHeight > height + 4;
    // Pictures that arrive make a page grow too, but not near its end.
    if (grew && top + 3 * view >= height) growths++;
    height = box.scrollHeight;
    if (growths >= mostGrowths || rows.isFull) break;
    if (atEnd && !grew) {
      // A loader at the end may wait to come into view again.
      if (!growths) break;
      await moveTo(box, Math.max(0, top - 2 * view));
      await moveTo(box, top);
      if (box.scrollHeight <= height + 4) break;
    }
  }
  if (growths >= mostGrowths || rows.isFull || (growths > 2 && overdue())) warn("endless");
  rows.close();
  page.deadline += 500; // the way back is never skipped
  await moveTo(box, start);
  page.deadline -= 500;
  rows.keep();
}

function innerScrollers(): HTMLElement[] {
  const scrolls = (box: HTMLElement) =>
    box.isConnected &&
    box.clientHeight >= 80 &&
    box.scrollHeight > box.clientHeight + 20 &&
    !box.matches("pre,textarea,select");
  const bodyScrolls =
    document.body !== document.scrollingElement && /auto|scroll/.test(getComputedStyle(document.body).overflowY);
  return [...(bodyScrolls ? [document.body] : []), ...survey().scrollers].filter(scrolls).slice(0, 12);
}

export async function scrollThrough(): Promise<void> {
  if (
    !document.body ||
    !(listened.scroll || window.onscroll || document.onscroll || watchesView() || select("[onscroll]").length)
  )
    return;
  const appearances = new Appearances();
  const boxes = innerScrollers();
  const { count, content } = changes;
  changes.listeners.add(appearances.hear);
  for (const box of [document.scrollingElement ?? document.documentElement, ...boxes])
    await scrollBox(box, appearances);
  // What lies in a closed tab or a later slide never comes into view. Headings are watched only to mark the reader's place.
  if (watchesView()) {
    deliverIntersections((target) => !target.matches("h1,h2,h3,h4,h5,h6,section[id],a"));
    await waitForQuiet(afterScroll);
    appearances.note();
  }
  flushChanges();
  if (changes.count !== count) {
    paint(true);
    await waitForQuiet({ ...whileLoading, interval: 250, horizon: 3000 });
  }
  changes.listeners.delete(appearances.hear);
  appearances.keep();
  if (changes.content !== content) page.reworked = true;
}
