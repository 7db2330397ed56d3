// A table or list that a script shows a page at a time is shown whole.

import {
  childrenOf,
  commonAncestor,
  contentKey,
  force,
  hasContent,
  holds,
  labelOf,
  leadsElsewhere,
  lineage,
  namesOf,
  outermost,
  textOf,
} from "../dom";
import { copyOf } from "../freeze/copy";
import { guards } from "../world/guards";
import { overdue, warn } from "../world/page";
import { work } from "../world/work";
import { isPressable } from "./controls";
import { makeLink } from "./links";
import { press, warnHeldBack } from "./press";
import { selectIn, type Area, type Probe } from "./probe";
import { missingRows } from "./served";
import type { Difference, Sight } from "./sight";
import { expose } from "./wiring";
import { meansNext } from "./words";

const mostPages = 50;
/** For a lone "next" button, which may go on for ever. */
const mostSteps = 30;
const buttons = "a,button,li,span,[role=button],[onclick]";
const disabled = ":disabled,[aria-disabled=true],[class*=disabled]";

const says = (element: Element, number: number): boolean => element.textContent.trim() === String(number);
const isUsable = (button: HTMLElement, sight: Sight): boolean =>
  !leadsElsewhere(button.closest("a")) &&
  !button.closest(disabled) &&
  !button.querySelector("a,button") &&
  sight.shows(button);

/** Rows of page numbers that are no links. */
export function findPagers(probe: Probe, area: Area): HTMLElement[] {
  const twos = selectIn(area, "a,button,[role=button],[onclick],[class*=pag i] :is(li,span)").filter(
    (two) => two.childElementCount < 3 && says(two, 2) && !two.closest("pre,code,sup,td + td,[role=tab],[role=grid]"),
  );
  const pagers = twos.flatMap((two) => {
    if (!probe.isFree(two) || !isUsable(two, probe.sight)) return [];
    if (!isPressable(two) && getComputedStyle(two).cursor !== "pointer") return [];
    const row = lineage(two, 4).find((above) => childrenOf(above).some((child) => says(child, 1)));
    const isShort = (box: HTMLElement) => textOf(box, 400).length < 150 + 4 * box.childElementCount;
    if (!row || !isShort(row) || row.matches("tr,body")) return [];
    const around = lineage(row, 3).findLast((above) => /pag(in|er|ing)/.test(namesOf(above)) && isShort(above));
    return around ?? row;
  });
  return outermost(pagers);
}

/** Finds an element's counterpart after the page has drawn that part anew, or has been put back. */
function locator(element: HTMLElement) {
  const line = lineage(element);
  const steps = line.map((part) => (part.parentElement ? childrenOf(part.parentElement).indexOf(part) : 0));
  return (resolve = (node: HTMLElement) => node): HTMLElement | undefined => {
    const level = line.findIndex((above) => resolve(above).isConnected);
    const from = line[level];
    const path = steps.slice(0, level).reverse();
    return path.reduce((at, i) => at?.children[i] as HTMLElement | undefined, from && resolve(from));
  };
}

/** The element whose children are the rows, found by following most of what changed downwards. */
function listOf(changed: HTMLElement[]): HTMLElement | undefined {
  const size = (element: HTMLElement) => textOf(element).length + 30 * element.querySelectorAll("img,td,li").length;
  const weigh = (box: HTMLElement) =>
    changed.reduce((sum, part) => sum + (holds(box, part) ? size(part) + 20 : holds(part, box) ? size(box) : 0), 0);
  const row = changed.map((part) => part.closest<HTMLElement>("tbody > tr")).find(Boolean);
  let list = row?.parentElement ?? commonAncestor(changed);
  while (list && !list.matches("tbody,ul,ol")) {
    const whole = weigh(list);
    const children = childrenOf(list);
    const body = list instanceof HTMLTableElement ? list.tBodies[0] : undefined;
    const main = body ?? children.find((child) => weigh(child) > whole * 0.6);
    const hasLike = children.some((other) => other !== main && other.className && other.className === main?.className);
    if (!main || hasLike || !main.childElementCount || main.matches("p,a,article")) break;
    list = main;
  }
  return list?.childElementCount ? list : (list?.parentElement ?? undefined);
}

function buttonTo(page: number, pager: HTMLElement | undefined, sight: Sight): HTMLElement | undefined {
  const all = [...(pager?.querySelectorAll<HTMLElement>(buttons) ?? [])].filter((button) => isUsable(button, sight));
  const isNext = (button: HTMLElement) => meansNext(labelOf(button)) || meansNext(button.ariaLabel ?? "");
  return all.find((button) => says(button, page)) ?? all.find(isNext);
}

export async function tryPager(probe: Probe, pager: HTMLElement, area: Area): Promise<void> {
  const { sight } = probe;
  const findPager = locator(pager);
  const hiddenAtFirst = new Set(sight.hidden);
  const rows: HTMLElement[] = [];
  const replaced = new Set<HTMLElement>();
  const seenPages = new Set<string>();
  let findList: ReturnType<typeof locator> | undefined;
  let counters: ReturnType<typeof locator>[] = [];
  let button = buttonTo(2, pager, sight);
  for (let page = 2; button && page <= mostPages && !overdue(); button = buttonTo(++page, findPager(), sight)) {
    const seen = await probe.observe(press, button);
    if (work.heldBack) warnHeldBack(button);
    if (guards.departure?.leaves) return linkPages(probe, pager, area);
    const live = findPager();
    const apart = (root: HTMLElement): HTMLElement[] =>
      live && holds(live, root) ? [] : live && holds(root, live) ? childrenOf(root).flatMap(apart) : [root];
    const changed = outermost([...seen.revealed, ...seen.rewritten].flatMap(apart)).filter(hasContent);
    const list = findList ? findList() : listOf(changed);
    if (!list) break;
    if (!findList) {
      findList = locator(list);
      const isCounter = (part: HTMLElement) =>
        !holds(list, part) && !holds(part, list) && /^.{0,80}\d.{0,20}$/.test(textOf(part));
      counters = changed.filter(isCounter).map((counter) => locator(counter));
    }
    const fresh = childrenOf(list).filter(
      (row) =>
        sight.shows(row) &&
        !(row.querySelector("th") && !row.querySelector("td")) &&
        changed.some((part) => holds(row, part) || holds(part, row)),
    );
    const key = fresh.map(contentKey).join();
    if (!fresh.length || seenPages.has(key)) {
      button = undefined;
      break;
    }
    seenPages.add(key);
    for (const row of fresh) if (hiddenAtFirst.has(row)) replaced.add(area.resolve(row));
    rows.push(...fresh.map((row) => copyOf(row)));
  }
  if (!findList || !rows.length) return;
  const isCut = !!button;
  const sent = isCut ? await missingRows(rows) : [];
  if (isCut && !sent.length) warn("endless");
  const find = findList;
  probe.found.extensions.push(() => {
    const list = find(area.resolve);
    if (!list) return warn("control_left", "label", labelOf(pager).slice(0, 60));
    const done = [findPager, ...counters].map((part) => part(area.resolve));
    const present = new Set(
      childrenOf(list)
        .filter((row) => row.checkVisibility())
        .map(contentKey),
    );
    for (const row of replaced) row.remove();
    const added = [...rows, ...sent].filter((row) => !present.has(contentKey(row)));
    const last = childrenOf(list).findLast((row) => row.localName === added[0]?.localName && !done.includes(row));
    if (last) last.after(...added);
    else list.append(...added);
    for (const row of added) expose(row);
    for (const part of done) if (part && !holds(part, list)) force(part, { display: "none" });
    for (const box of lineage(list, 4))
      if (box.scrollHeight > box.clientHeight + 8 && getComputedStyle(box).overflowY === "hidden")
        force(box, { "overflow-y": "auto" });
  });
}

/** Each number of a pager that loads another document becomes a link to it. */
async function linkPages(probe: Probe, pager: HTMLElement, area: Area): Promise<void> {
  for (const button of pager.querySelectorAll<HTMLElement>(buttons)) {
    if (overdue() || !isUsable(button, probe.sight)) continue;
    await probe.observe(press, button);
    if (guards.departure) probe.found.additions.push(makeLink(area.resolve(button), guards.departure.address));
  }
}

/** Presses a lone "next" until it brings nothing new, for a gallery or a table that holds one part at a time. */
export async function followNext(probe: Probe, control: HTMLElement, first: Difference, area: Area): Promise<boolean> {
  const partOf = ({ revealed, rewritten }: Difference) => {
    const live = probe.current(control);
    const changed = [...revealed, ...rewritten].filter(
      (root) => live && !holds(root, live) && !holds(live, root) && /\p{L}|<img/u.test(textOf(root) || root.outerHTML),
    );
    const rows = changed.flatMap((part) => part.closest<HTMLElement>("tbody > tr") ?? []);
    if (rows.length > 1) return [...new Set(rows)];
    const whole = commonAncestor(changed);
    return whole && live && !holds(whole, live) ? [whole] : outermost(changed);
  };
  const after = first.concealed.filter(hasContent).at(-1);
  const start = partOf(first).at(-1);
  const copies: HTMLElement[] = [];
  const known = new Set<string>();
  for (let seen = first, step = 0; step < mostSteps && !overdue() && !guards.departure; step++) {
    const roots = partOf(seen);
    const key = roots.map(contentKey).join();
    const live = probe.current(control);
    if (!roots.length || known.has(key) || !live) break;
    known.add(key);
    copies.push(...roots.map((root) => copyOf(root)));
    seen = probe.contentOf(await probe.observe(press, live), [control]);
  }
  // Which of these is in the unpressed page shows only once that is back.
  const places = [start, after, ...lineage(control, 3)].flatMap((place) => (place ? area.resolve(place) : []));
  if (copies.length) probe.found.extensions.push(() => addParts(places, copies));
  return copies.length > 0;
}

function addParts(places: HTMLElement[], copies: HTMLElement[]): void {
  let place = places.find((element) => element.isConnected);
  if (!place) return;
  const shown = childrenOf(place.parentElement ?? place).filter((part) => part.checkVisibility());
  const present = shown.map((part) => textOf(part)).join(" ");
  const keys = new Set(shown.map(contentKey));
  if (place.matches("tr")) place = shown.at(-1) ?? place;
  // One that goes round ends with the part that it began with.
  place.after(
    ...copies.filter(
      (copy) => !keys.has(contentKey(copy)) && !(textOf(copy).length > 20 && present.includes(textOf(copy))),
    ),
  );
}
