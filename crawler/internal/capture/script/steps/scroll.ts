// Scrolls through the window and every box that scrolls, so that whatever waits to be seen is loaded.

import { select } from "../dom";
import { survey } from "../usable/sight";
import { changes, flushChanges } from "../world/changes";
import { listened } from "../world/listeners";
import { deliverIntersections, watchesView } from "../world/observers";
import { overdue, page, warn } from "../world/page";
import { paint } from "../world/paint";
import { afterScroll, waitForQuiet, whileLoading } from "../world/quiet";
import { Fades } from "./fades";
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

async function scrollBox(box: Element, fades: Fades): Promise<void> {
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
    fades.note();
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
  const fades = new Fades();
  const boxes = innerScrollers();
  const { count, content } = changes;
  changes.listeners.add(fades.hear);
  for (const box of [document.scrollingElement ?? document.documentElement, ...boxes]) await scrollBox(box, fades);
  await fades.visitFaint((top) => moveTo(document.scrollingElement ?? document.documentElement, top));
  // What lies in a closed tab or a later slide never comes into view. Headings are watched only to mark the reader's place.
  if (watchesView()) {
    deliverIntersections((target) => !target.matches("h1,h2,h3,h4,h5,h6,section[id],a"));
    await waitForQuiet(afterScroll);
    fades.note();
  }
  flushChanges();
  if (changes.count !== count) {
    paint(true);
    await waitForQuiet({ ...whileLoading, interval: 250, horizon: 3000 });
  }
  changes.listeners.delete(fades.hear);
  fades.keep();
  if (changes.content !== content) page.reworked = true;
}
