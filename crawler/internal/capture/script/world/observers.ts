// A tab that is not painted never tells a page what has come into view or changed size. These stand in.

import { parentOf } from "../dom";
import { now } from "./clock";
import { guarded } from "./patch";
import { work } from "./work";

/** The observers that have something to watch. */
const active = new Set<Observer<unknown>>();
const everSeen = new WeakSet<Element>();

/** Grows when an observer is given something new to watch. */
export const observed = { count: 0 };

function overlap(a: DOMRect, b: DOMRect): DOMRect | undefined {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  const width = Math.min(a.right, b.right) - left;
  const height = Math.min(a.bottom, b.bottom) - top;
  return width >= 0 && height >= 0 ? new DOMRect(left, top, width, height) : undefined;
}

/** Its fields are prefixed because pages derive classes of their own from it. */
class Observer<Entry> {
  /** For each target, what the page was last told of it. */
  readonly sitekeepTargets = new Map<Element, string | number | undefined>();

  constructor(readonly sitekeepCallback: (entries: Entry[], observer: never) => void) {}

  observe(target: Element): void {
    if (!target) throw new TypeError("The target is not an element.");
    if (!this.sitekeepTargets.has(target)) this.sitekeepTargets.set(target, undefined);
    active.add(this as Observer<unknown>);
    observed.count++;
    work.activity++;
  }

  unobserve(target: Element): void {
    this.sitekeepTargets.delete(target);
  }

  disconnect(): void {
    this.sitekeepTargets.clear();
    active.delete(this as Observer<unknown>);
  }
}

class SizeObserver extends Observer<ResizeObserverEntry> {}

class ViewObserver extends Observer<IntersectionObserverEntry> {
  readonly root: Element | Document | null;
  readonly rootMargin: string;
  readonly thresholds: number[];

  constructor(callback: IntersectionObserverCallback, options?: IntersectionObserverInit) {
    super(callback);
    this.root = options?.root ?? null;
    this.rootMargin = options?.rootMargin?.trim() || "0px";
    this.thresholds = [options?.threshold ?? 0].flat();
  }

  takeRecords(): IntersectionObserverEntry[] {
    return [];
  }
}

const activeOf = <T>(kind: new (...args: never[]) => T): T[] =>
  [...active].filter((observer) => observer instanceof kind) as T[];

function tell<Entry>(observer: Observer<Entry>, entries: Entry[]): void {
  if (!entries.length) return;
  work.activity++;
  guarded(() => observer.sitekeepCallback(entries, observer as never));
}

function boundsOf({ root, rootMargin }: ViewObserver): DOMRect {
  const box = root instanceof Element ? root.getBoundingClientRect() : new DOMRect(0, 0, innerWidth, innerHeight);
  const [top = "0", right = top, bottom = top, left = right] = rootMargin.split(/\s+/);
  const pixels = (text: string, whole: number) => (parseFloat(text) || 0) * (text.endsWith("%") ? whole / 100 : 1);
  const x = box.left - pixels(left, box.width);
  const y = box.top - pixels(top, box.height);
  return new DOMRect(x, y, box.right + pixels(right, box.width) - x, box.bottom + pixels(bottom, box.height) - y);
}

function partInView(target: Element, box: DOMRect, bounds: DOMRect, root: Node | null): DOMRect | undefined {
  let part = overlap(box, bounds);
  if (!part || !target.checkVisibility()) return undefined;
  for (
    let above = parentOf(target);
    part && above && above !== root && above !== document.body;
    above = parentOf(above)
  ) {
    if (/auto|scroll/.test(getComputedStyle(above).overflowY)) part = overlap(part, above.getBoundingClientRect());
  }
  return part;
}

/** Tells observers what has changed. Targets that `pretend` picks are told that they are wholly in view. */
export function deliverIntersections(pretend?: (target: Element) => boolean): void {
  for (const observer of activeOf(ViewObserver)) {
    const rootBounds = boundsOf(observer);
    const entries: IntersectionObserverEntry[] = [];
    for (const [target, before] of observer.sitekeepTargets) {
      const box = target.getBoundingClientRect();
      const part =
        pretend && !everSeen.has(target) && pretend(target) ? box : partInView(target, box, rootBounds, observer.root);
      const area = box.width * box.height;
      const ratio = part ? (area ? (part.width * part.height) / area : 1) : 0;
      const passed = part ? observer.thresholds.filter((threshold) => ratio >= threshold - 0.001).length : 0;
      if (passed === before) continue;
      observer.sitekeepTargets.set(target, passed);
      entries.push({
        target,
        rootBounds,
        time: now(),
        boundingClientRect: box,
        intersectionRect: part ?? new DOMRect(),
        intersectionRatio: ratio,
        isIntersecting: passed > 0,
      });
    }
    tell(observer, entries);
    if (!pretend) for (const entry of entries) if (entry.isIntersecting) everSeen.add(entry.target);
  }
}

export const watchesView = (): boolean => activeOf(ViewObserver).some((observer) => observer.sitekeepTargets.size > 0);

function sizeEntry(target: Element, outer: ResizeObserverSize): ResizeObserverEntry {
  const style = getComputedStyle(target);
  const edge = (side: string) =>
    parseFloat(style.getPropertyValue(`padding-${side}`)) +
      parseFloat(style.getPropertyValue(`border-${side}-width`)) || 0;
  const inner = {
    inlineSize: Math.max(0, outer.inlineSize - edge("left") - edge("right")),
    blockSize: Math.max(0, outer.blockSize - edge("top") - edge("bottom")),
  };
  return {
    target,
    contentRect: new DOMRect(
      parseFloat(style.paddingLeft) || 0,
      parseFloat(style.paddingTop) || 0,
      inner.inlineSize,
      inner.blockSize,
    ),
    borderBoxSize: [outer],
    contentBoxSize: [inner],
    devicePixelContentBoxSize: [inner],
  };
}

export function deliverResizes(): void {
  for (const observer of activeOf(SizeObserver)) {
    const entries: ResizeObserverEntry[] = [];
    for (const [target, before] of observer.sitekeepTargets) {
      const { width, height } =
        target instanceof HTMLElement
          ? { width: target.offsetWidth, height: target.offsetHeight }
          : target.getBoundingClientRect();
      const size = `${width} ${height}`;
      if (size === before) continue;
      observer.sitekeepTargets.set(target, size);
      entries.push(sizeEntry(target, { inlineSize: width, blockSize: height }));
    }
    tell(observer, entries);
  }
}

export function installObservers(): void {
  Object.assign(window, { IntersectionObserver: ViewObserver, ResizeObserver: SizeObserver });
}
