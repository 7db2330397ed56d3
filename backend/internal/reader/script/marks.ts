import { describe, locate, locateNear } from "./anchor";
import { framedPages } from "./frames";
import { paint } from "./paint";
import { fraction } from "./place";
import type { PageMark, PageMessage, Selected } from "./protocol";
import { boxOf, heightOf, viewOf } from "./sight";
import type { Content } from "./text";

/** The page's bookmarks and highlights, found in its text. */
export class Marks {
  private found: { mark: PageMark; range?: Range }[] = [];

  constructor(
    private readonly content: Content,
    private readonly tell: (message: PageMessage) => void,
  ) {
    content.addEventListener("change", () => this.show(this.found.map(({ mark }) => mark)));
  }

  show(marks: PageMark[]): void {
    this.found = marks.map((mark) => {
      const find = mark.kind === "highlight" ? locate : locateNear;
      return { mark, range: mark.anchor && isInTheseFrames(mark) ? find(this.content.text, mark.anchor) : undefined };
    });
    const highlights = this.found.filter(({ mark }) => mark.kind === "highlight");
    const ranges = (noted: boolean): Range[] =>
      highlights.flatMap(({ mark, range }) => (range && (mark.note !== "") === noted ? [range] : []));
    paint("sitekeep-highlight", ranges(false));
    paint("sitekeep-note", ranges(true));
    const lost = highlights.filter(({ mark, range }) => !range && isInTheseFrames(mark));
    this.tell({ type: "marked", lost: lost.map(({ mark }) => mark.id) });
  }

  /** The bookmark that opens at about the present place. */
  bookmarkHere(): number | undefined {
    return this.found.find(({ mark, range }) => {
      if (mark.kind !== "bookmark" || !isInTheseFrames(mark)) return false;
      if (range && Math.abs(heightOf(range) - (mark.anchor?.height ?? 0)) < 0.2) return true;
      // At either end of a page, a window of another size can't put the text where it was.
      return (!range || mark.scroll % 1 === 0) && Math.abs(mark.scroll - fraction()) < 0.005;
    })?.mark.id;
  }

  watch(page: Document): void {
    page.addEventListener("click", (event) => {
      const isPlain = !event.defaultPrevented && !(event.target as Element).closest("label, summary, input");
      if (!isPlain || !page.getSelection()?.isCollapsed) return;
      const isUnder = (rect: DOMRect): boolean => {
        const { left, right, top, bottom } = boxOf(rect, page.defaultView ?? window);
        return event.clientX >= left && event.clientX <= right && event.clientY >= top && event.clientY <= bottom;
      };
      const chosen = this.found.find(
        ({ mark, range }) =>
          mark.kind === "highlight" &&
          range?.startContainer.ownerDocument === page &&
          [...range.getClientRects()].some(isUnder),
      );
      if (chosen) this.tell({ type: "chose", mark: chosen.mark.id });
    });
  }
}

const isInTheseFrames = ({ anchor }: PageMark): boolean =>
  !document.querySelector("frame") || anchor?.frames?.[0]?.url === framedPages()[0]?.url;

/** The text that the reader has selected, which the app offers to highlight. */
export class Selecting {
  private page = document;
  private isDragging = false;
  private isOurs = false;

  constructor(private readonly content: Content) {}

  watch(page: Document, changed: () => void): void {
    page.addEventListener("selectionchange", () => {
      if (!page.getSelection()?.isCollapsed) this.page = page;
      changed();
    });
    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      page.addEventListener(type, () => {
        [this.isDragging, this.isOurs] = [type === "pointerdown", false];
        changed();
      });
    }
  }

  /** Selects a passage, or nothing, without the offer. */
  select(range?: Range): void {
    this.page.getSelection()?.removeAllRanges();
    if (range) viewOf(range).getSelection()?.addRange(range);
    this.page = range ? viewOf(range).document : this.page;
    this.isOurs = true;
  }

  read(): Selected | undefined {
    const selection = this.page.getSelection();
    if (!selection || selection.isCollapsed || this.isDragging) return undefined;
    const range = selection.getRangeAt(0);
    const { text } = this.content;
    const start = text.offsetOf(range.startContainer, range.startOffset);
    const end = text.offsetOf(range.endContainer, range.endOffset);
    const anchor = start === undefined || end === undefined ? undefined : describe(text, start, end);
    return anchor?.text ? { anchor, at: this.isOurs ? undefined : pointBelow(range) } : undefined;
  }
}

/** The middle of a passage's lower edge, in the outermost page. */
function pointBelow(range: Range): { x: number; y: number } {
  const { left, right, bottom } = boxOf(range.getBoundingClientRect(), viewOf(range));
  const point = { x: (left + right) / 2, y: bottom };
  for (let view: Window = viewOf(range); view !== window && view.frameElement; view = view.parent) {
    const frame = boxOf(view.frameElement.getBoundingClientRect(), view.parent);
    point.x += frame.left;
    point.y += frame.top;
  }
  return point;
}
