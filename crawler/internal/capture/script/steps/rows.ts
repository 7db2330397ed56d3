// A long list may hold only the rows that are in view. They are collected as it scrolls, and put back as one plain list.

import {
  childrenOf,
  commonAncestor,
  contentKey,
  force,
  hasContent,
  holds,
  isElement,
  isText,
  lineage,
  parentOf,
  textOf,
} from "../dom";
import { copyOf } from "../freeze/copy";
import { Journal } from "../usable/journal";
import { saysLoading } from "../usable/words";
import { edit } from "../world/page";

const mostRows = 10_000;

const keyOf = (row: HTMLElement): string =>
  `${row.getAttribute("data-index") ?? row.getAttribute("aria-rowindex") ?? ""} ${contentKey(row)}`;
const isRow = (element: HTMLElement): boolean =>
  hasContent(element) && !saysLoading(textOf(element, 60)) && element.getAttribute("aria-busy") !== "true";

export class DroppedRows {
  private readonly journal = new Journal();
  private list?: HTMLElement;
  private readonly rows = new Map<string, HTMLElement>();
  /** Rows that went before the list was known. A feed does not bring them back. */
  private early: HTMLElement[] = [];
  private width = 0;

  constructor(private readonly scroller: Element) {}

  get found(): boolean {
    return !!this.list;
  }

  get isFull(): boolean {
    return this.rows.size >= mostRows;
  }

  /** Says, once only, that the last stride showed a list to be dropping rows. */
  justFound(): boolean {
    const records = this.journal.news();
    if (this.list) return false;
    const losing = records.filter(
      ({ type, removedNodes }) =>
        type === "characterData" ||
        [...removedNodes].some((node) => (isElement(node) ? isRow(node) : isText(node) && node.data.trim())),
    );
    const places = losing
      .flatMap(({ target }) => (isElement(target) ? target : parentOf(target)) ?? [])
      .filter((place) => place.isConnected && holds(this.scroller, place));
    const isList = (list?: HTMLElement): list is HTMLElement =>
      !!list &&
      list !== document.body &&
      list.children.length >= 3 &&
      (list === this.scroller ||
        !lineage(list).some(
          (above) =>
            holds(this.scroller, above) && above !== this.scroller && getComputedStyle(above).position === "fixed",
        ));
    // Rows are either taken from the list itself, or filled anew where they stand.
    const parent = places.find(
      (place) =>
        isList(place) && losing.some(({ target, removedNodes }) => target === place && isElement(removedNodes[0])),
    );
    const list = parent ?? (new Set(places).size >= 3 ? commonAncestor(places) : undefined);
    if (!isList(list)) return false;
    this.list = list;
    const removed = losing
      .filter(({ target }) => target === list)
      .flatMap(({ removedNodes }) => [...removedNodes].filter(isElement));
    // A list that is drawn twice for one stride removes the rows that it still shows.
    const shown = new Set(childrenOf(list).map(keyOf));
    this.early = removed.filter((row) => !shown.has(keyOf(row)));
    return true;
  }

  collect(): void {
    if (!this.list) return;
    const placed = childrenOf(this.list)
      .filter(isRow)
      .map((row) => ({ row, box: row.getBoundingClientRect() }));
    const present = placed
      .filter(({ box }) => box.height > 0)
      .sort((a, b) => a.box.top - b.box.top || a.box.left - b.box.left)
      .map(({ row }) => row);
    this.width ||= present[0]?.offsetWidth ?? 0;
    const keys = new Set(present.map(keyOf));
    const neverBack = this.rows.size ? [] : this.early.filter((row) => isRow(row) && !keys.has(keyOf(row)));
    for (const row of [...neverBack, ...present])
      if (!this.rows.has(keyOf(row))) this.rows.set(keyOf(row), copyOf(row));
  }

  close(): void {
    this.journal.close();
  }

  keep(): void {
    const { list, rows, scroller, width } = this;
    // Placeholders that gave way to content are not dropped rows: in such a list, nothing real has gone.
    if (!list || rows.size < childrenOf(list).filter(isRow).length + 3) return;
    edit(() => {
      const isGrid = width > 0 && width < list.clientWidth * 0.55;
      list.replaceChildren(...rows.values());
      const placed = [...rows.values()].filter((row) => getComputedStyle(row).position === "absolute");
      for (const row of placed)
        force(row, {
          position: "relative",
          inset: "auto",
          float: isGrid ? "left" : "none",
          "box-sizing": "border-box",
        });
      for (const row of rows.values()) force(row, { transform: "none", translate: "none" });
      for (const box of lineage(list)) {
        if (box === scroller || box === document.body) break;
        const isSized = box.style.height || box.style.minHeight || box === list;
        if (box.style.transform || box.style.top || box === list)
          force(box, { transform: "none", position: "relative", top: "auto" });
        if (isSized)
          force(box, { height: "auto", "min-height": "0", "max-height": "none", overflow: "visible", contain: "none" });
        if (box.style.paddingTop || box.style.paddingBottom) force(box, { "padding-top": "0", "padding-bottom": "0" });
        for (const spacer of childrenOf(box.parentNode ?? box))
          if (spacer !== box && spacer.offsetHeight > 0 && spacer.style.height && !hasContent(spacer)) spacer.remove();
      }
      if (isGrid && placed.length) force(list, { display: "flow-root" });
    });
  }
}
