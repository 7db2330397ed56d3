// Some pages show a part only while it is in view, or in the middle of the window. Each is kept as it looked at its clearest.

import { floats, force, hasContent, isElement, lineage, textOf } from "../dom";
import { attributesOf, setAttributes } from "../usable/snapshot";
import { edit, overdue } from "../world/page";

/** How many parts of an element are looked at, since its class may fade what is inside it. */
const mostParts = 24;
const mostVisits = 80;

interface Look {
  clarity: number;
  attributes: string[];
}

function ownClarity(element: Element): number {
  const { opacity, visibility, filter, clipPath, color } = getComputedStyle(element);
  const ink = Number(/^rgba\(.*, ([\d.]+)\)$/.exec(color)?.[1] ?? 1);
  const blur = Number(/blur\(([\d.]+)px/.exec(filter)?.[1] ?? 0);
  const isCut = /^inset\(.*100%|^circle\(0/.test(clipPath);
  return visibility === "hidden" || isCut ? 0 : (Number(opacity) * ink) / (1 + blur);
}

function partsOf(element: Element): Element[] {
  const all = element.getElementsByTagName("*");
  return [element, ...Array.from({ length: Math.min(all.length, mostParts) }, (_, i) => all[i] ?? element)];
}

/** From 0 to 1, for the faintest of its parts that holds something. */
const clarityOf = (element: Element): number =>
  Math.min(
    ownClarity(element),
    ...partsOf(element)
      .filter((part) => part !== element && ownClarity(part) < 1 && !floats(part) && hasContent(part))
      .map(ownClarity),
  );

const isPinned = (element: Element, how: RegExp): boolean =>
  lineage(element).some((above) => how.test(getComputedStyle(above).position));

const isAlike = (one: Element, other: Element): boolean =>
  one.localName === other.localName && one.classList[0] === other.classList[0];

/** Bars and buttons that follow the reader are rightly gone, and so are slides that gave way to others. */
function isMeantToStay(element: HTMLElement): boolean {
  if (!element.checkVisibility() || element.closest("nav,[class*=slide i],[class*=carousel i]")) return false;
  return getComputedStyle(element).position !== "absolute" && !isPinned(element, /fixed|sticky/);
}

export class Fades {
  private readonly touched = new Set<HTMLElement>();
  private readonly best = new Map<HTMLElement, Look>();
  /** Those whose clarity the scrolling changed. */
  private readonly varying = new Set<HTMLElement>();

  readonly hear = (records: MutationRecord[]): void => {
    for (const { type, target } of records)
      if (type === "attributes" && isElement(target) && target !== document.body && target.parentElement)
        this.touched.add(target);
  };

  note(): void {
    for (const element of this.touched) {
      if (!element.checkVisibility()) continue;
      const [clarity, before] = [clarityOf(element), this.best.get(element)];
      if (before && Math.abs(clarity - before.clarity) > 0.05) this.varying.add(element);
      const { top, bottom } = element.getBoundingClientRect();
      const isInView = bottom >= 0 && top <= innerHeight;
      if (!before || clarity > before.clarity || (clarity === before.clarity && isInView))
        this.best.set(element, { clarity, attributes: attributesOf(element) });
    }
    this.touched.clear();
  }

  /** Brings to the middle of the window each part that the strides passed over, or saw only half faded in. */
  async visitFaint(moveTo: (top: number) => Promise<void>): Promise<void> {
    const faint = [...this.best].filter(([element, { clarity }]) => clarity < 0.95 || this.varying.has(element));
    const kin = faint.flatMap(([element]) =>
      [...(element.parentElement?.children ?? [])].filter((other) => isAlike(element, other)),
    );
    const start = scrollY;
    let visits = 0;
    for (const element of new Set(kin as HTMLElement[])) {
      const isClear = (this.best.get(element)?.clarity ?? clarityOf(element)) >= 0.95;
      if (isClear || !textOf(element, 1) || !isMeantToStay(element)) continue;
      if (++visits > mostVisits || overdue()) break;
      const { top, height } = element.getBoundingClientRect();
      await moveTo(scrollY + top + Math.min(height, innerHeight) / 2 - innerHeight / 2);
      this.note();
    }
    if (visits) await moveTo(start);
    this.note();
  }

  keep(): void {
    for (const [element, { clarity, attributes }] of this.best) {
      if (
        !element.isConnected ||
        clarityOf(element) >= Math.min(0.95, clarity + (this.varying.has(element) ? 1 : -0.05))
      )
        continue;
      if (isCaption(element)) edit(() => unstack(element, attributes));
      else if (isMeantToStay(element)) edit(() => restore(element, attributes));
    }
  }
}

/** A script that works the fading out from the distance may never reach its end. */
function restore(element: HTMLElement, attributes: string[]): void {
  setAttributes(element, attributes);
  if (!textOf(element, 1) || clarityOf(element) >= 1) return;
  if (element.style.opacity) force(element, { opacity: "1" });
  if (element.style.filter.includes("blur")) force(element, { filter: "none" });
}

/** One of several texts that take turns in a box that stays in view. */
function isCaption(element: HTMLElement): boolean {
  const others = [...(element.parentElement?.children ?? [])].filter((other) => isAlike(element, other));
  return (
    others.length > 1 &&
    textOf(element, 20).length >= 20 &&
    !element.closest("nav,header,[class*=carousel i]") &&
    isPinned(element, /sticky/)
  );
}

function unstack(caption: HTMLElement, attributes: string[]): void {
  restore(caption, attributes);
  for (const other of caption.parentElement?.children ?? [])
    if (isAlike(caption, other) && floats(other))
      force(other, { position: "relative", inset: "auto", transform: "none", height: "auto" });
  for (const box of lineage(caption).slice(1)) {
    force(box, { height: "auto", "max-height": "none" });
    if (getComputedStyle(box).position === "sticky") return;
  }
}
