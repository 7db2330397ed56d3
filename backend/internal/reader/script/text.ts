const inline = new Set(
  "a abbr b bdi bdo big cite code data del dfn em font i ins kbd label mark q s samp small span strong sub sup time tt u var wbr".split(
    " ",
  ),
);
const silent = new Set(["script", "style", "template", "head", "textarea", "select", "title"]);
const mostMatches = 10_000;

/** Folds case, accents and width. The length stays, so that offsets carry over. */
export function fold(text: string): string {
  return text.replace(/[A-Z]+|[\u00a0-\u1fff\u2018-\u201d\uff01-\uff5e]/g, (letters) => {
    if (/[‘’]/.test(letters)) return "'";
    if (/[“”]/.test(letters)) return '"';
    const folded = letters
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .toLowerCase();
    return folded.length === letters.length ? folded : letters;
  });
}

/** A pattern for text as typed, in which any run of spaces matches any other. */
export function patternFor(text: string): string {
  return fold(text)
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/\s+/g, "\\s+");
}

/** All the text of the page, through its shadow roots and frames, as one string that maps back to nodes. */
export class PageText {
  private text = "";
  private readonly nodes: Text[] = [];
  private readonly starts: number[] = [];

  constructor() {
    this.read(document);
  }

  matches(pattern: string): Range[] {
    const ranges: Range[] = [];
    for (const match of this.text.matchAll(new RegExp(pattern, "gu"))) {
      const [first, start] = this.locate(match.index);
      const [last, end] = this.locate(match.index + match[0].length - 1);
      if (!first || !last || !isReadable(first)) continue;
      const range = first.ownerDocument.createRange();
      range.setStart(first, start);
      range.setEnd(last, end + 1);
      if (ranges.push(range) === mostMatches) break;
    }
    return ranges;
  }

  private read(parent: Node): void {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) {
        this.nodes.push(node as Text);
        this.starts.push(this.text.length);
        this.text += fold((node as Text).data);
      }
      const element = node as HTMLIFrameElement;
      if (node.nodeType !== Node.ELEMENT_NODE || silent.has(element.localName)) continue;
      // No match runs from one block into the next.
      const border = inline.has(element.localName) ? "" : "\0";
      this.text += border;
      const inner = element.shadowRoot ?? element.contentDocument;
      if (inner) this.read(inner);
      this.read(element);
      this.text += border;
    }
  }

  private locate(offset: number): [Text | undefined, number] {
    let low = 0;
    for (let high = this.starts.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if ((this.starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return [this.nodes[low], offset - (this.starts[low] ?? 0)];
  }
}

function isReadable(node: Text): boolean {
  const shown = node.parentElement?.closest("details:not([open])") ?? node.parentElement;
  if (!shown) return true;
  const { visibility, display } = getComputedStyle(shown);
  return visibility === "visible" && (display === "contents" || shown.getClientRects().length > 0);
}

/** Opens what folds a match away, and scrolls to it unless it is well in view. */
export function reveal(range: Range): void {
  const element = range.startContainer.parentElement;
  const view = element?.ownerDocument.defaultView;
  if (!element || !view) return;
  for (let box = element.closest("details"); box; box = box.parentElement?.closest("details") ?? null) box.open = true;
  const isInView = (): boolean => {
    const { top, bottom } = range.getBoundingClientRect();
    return top > view.innerHeight * 0.1 && bottom < view.innerHeight * 0.9;
  };
  if (isInView() && view === window) return;
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  // The element may be taller than the window.
  if (!isInView())
    view.scrollBy({ top: range.getBoundingClientRect().top - view.innerHeight / 2, behavior: "instant" });
}
