// What a visitor can see of the page, and how that differs after something has been pressed.

import { hasContent, isElement, isText, lineage, outermost, parentOf } from "../dom";
import { changes, flushChanges } from "../world/changes";

type State = "shown" | "clipped" | "hidden";

export interface Difference {
  /** The outermost elements that appeared, and those that went. */
  revealed: HTMLElement[];
  concealed: HTMLElement[];
  /** Those that were cut short and no longer are. */
  unclipped: HTMLElement[];
  /** Those that stayed, with other text or another picture. */
  rewritten: HTMLElement[];
  /** Those whose attributes changed. */
  restyled: HTMLElement[];
}

const unseen = /^(script|style|link|meta|template|noscript|br|wbr|source|track)$/;
/** Nothing inside these folds, and a manual is mostly made of them. */
const opaque = /^(pre|code|svg|math|select|textarea|video|audio|picture|object|mjx-container)$/;
const clips = (overflow: string): boolean => overflow === "hidden" || overflow === "clip";

function overflowsBelow(element: HTMLElement, box: DOMRect): boolean {
  if (element.scrollHeight > element.clientHeight + 8) return true;
  const range = document.createRange();
  range.selectNodeContents(element);
  return range.getBoundingClientRect().bottom > box.bottom + 8;
}

/** A label or a link that is cut short opens nothing. */
const isCutAtLineEnd = (element: HTMLElement): boolean =>
  element.scrollWidth > element.clientWidth + 8 && !element.closest("a,button,label,nav");

function isOutOfReach(element: HTMLElement, fixed: boolean): boolean {
  const box = element.getBoundingClientRect();
  if (!element.offsetHeight || !element.offsetWidth) return false;
  if (!box.height || !box.width || box.right + scrollX <= 0 || box.bottom + scrollY <= -500) return true;
  return fixed && (box.left >= innerWidth || box.top >= innerHeight || box.bottom <= 0);
}

export class Sight {
  private readonly states = new Map<Element, State>();
  readonly hidden = new Set<HTMLElement>();
  readonly clipped = new Set<HTMLElement>();
  readonly fixed = new Set<HTMLElement>();
  readonly absolute = new Set<HTMLElement>();
  /** Boxes that cut off what lies beside them. */
  readonly windows = new Set<HTMLElement>();
  readonly scrollers = new Set<HTMLElement>();
  /** Boxes over which the pointer becomes a hand. */
  readonly pointers = new Set<HTMLElement>();
  private difference?: Difference;

  constructor() {
    if (document.body) this.scan(document.body, false);
  }

  shows(element: Element): boolean {
    const known = element.isConnected ? lineage(element).find((above) => this.states.has(above)) : undefined;
    return !!known && this.states.get(known) !== "hidden" && (known === element || element.checkVisibility());
  }

  /** Whether an element showed when it was last looked at. */
  showed(element: Element): boolean {
    return (this.states.get(element) ?? "hidden") !== "hidden";
  }

  private look(element: HTMLElement): State {
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === "contents") return "shown";
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return "hidden";
    if (display === "inline" || element === document.body) return "shown";
    if (style.cursor === "pointer") this.pointers.add(element);
    const { position } = style;
    if (position === "fixed") this.fixed.add(element);
    if (position === "absolute") this.absolute.add(element);
    if ((position === "fixed" || position === "absolute") && isOutOfReach(element, position === "fixed"))
      return "hidden";
    if (element.hidden && style.contentVisibility === "hidden") return "hidden";
    const { overflow } = style;
    if (overflow === "visible") return "shown";
    const [across = "", down = across] = overflow.split(" ");
    if (clips(across)) this.windows.add(element);
    if (style.textOverflow === "ellipsis" && isCutAtLineEnd(element)) return "clipped";
    if (down === "visible") return "shown";
    if (!clips(down)) this.scrollers.add(element);
    const box = element.getBoundingClientRect();
    const inner = element.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom);
    if (inner <= 1 || element.clientWidth <= 1) return "hidden";
    return clips(down) && (style.webkitLineClamp !== "none" || overflowsBelow(element, box)) ? "clipped" : "shown";
  }

  private scan(element: HTMLElement, insideRevealed: boolean): void {
    const name = element.localName;
    if (typeof name !== "string" || unseen.test(name)) return;
    const before = this.states.get(element) ?? "hidden";
    const state = this.look(element);
    const appeared = before === "hidden" && state !== "hidden";
    if (this.difference) {
      if (appeared && !insideRevealed) this.difference.revealed.push(element);
      if (before === "clipped" && state === "shown") this.difference.unclipped.push(element);
      if (before !== "hidden" && state === "hidden") this.forget(element);
      this.hidden.delete(element);
      this.clipped.delete(element);
    }
    this.states.set(element, state);
    if (state === "clipped") this.clipped.add(element);
    if (state === "hidden") return void (element.parentElement?.localName !== "details" && this.hidden.add(element));
    if (opaque.test(name)) return;
    for (let child = element.firstElementChild; child; child = child.nextElementSibling)
      this.scan(child as HTMLElement, appeared);
    for (let child = element.shadowRoot?.firstElementChild; child; child = child.nextElementSibling)
      this.scan(child as HTMLElement, appeared);
  }

  private forget(element: HTMLElement): void {
    if ((this.states.get(element) ?? "hidden") !== "hidden") this.difference?.concealed.push(element);
    for (const gone of [element, ...element.querySelectorAll<HTMLElement>("*")]) {
      this.states.delete(gone);
      this.hidden.delete(gone);
      this.clipped.delete(gone);
    }
  }

  /** Looks again at the parts that some changes can have reached. */
  update(records: MutationRecord[], also?: HTMLElement): Difference {
    const difference: Difference = (this.difference = {
      revealed: [],
      concealed: [],
      unclipped: [],
      rewritten: [],
      restyled: [],
    });
    const scopes = new Set<HTMLElement>(also && [also]);
    for (const record of records) {
      const target = isElement(record.target) ? record.target : parentOf(record.target);
      for (const node of record.removedNodes) if (isElement(node) && !node.isConnected) this.forget(node);
      if (!target?.isConnected) continue;
      // An attribute can style its element's siblings too.
      const from = record.type === "attributes" ? (parentOf(target) ?? target) : target;
      const scope =
        from === document.documentElement ? document.body : lineage(from).find((above) => this.states.has(above));
      if (scope) scopes.add(scope);
      if (record.type === "attributes") difference.restyled.push(target);
      if (this.shows(target) && rewrites(record, target, scope)) difference.rewritten.push(target);
    }
    for (const scope of outermost(scopes)) this.scan(scope, false);
    difference.rewritten = outermost(
      difference.rewritten.filter((element) => this.shows(element) && hasContent(element)),
    );
    difference.restyled = [...new Set(difference.restyled)];
    return difference;
  }
}

function rewrites(record: MutationRecord, target: HTMLElement, scope?: HTMLElement): boolean {
  if (record.type === "attributes") return record.attributeName === "src" && target.localName === "img";
  if (record.type === "characterData" || (scope && opaque.test(scope.localName))) return true;
  return [...record.addedNodes].some((node) => isText(node) && node.data.trim() !== "");
}

let last: { sight: Sight; count: number } | undefined;

/** The page as it is now. Steps share one look for as long as nothing changes. */
export function survey(): Sight {
  flushChanges();
  if (last?.count !== changes.count) last = { sight: new Sight(), count: changes.count };
  return last.sight;
}
