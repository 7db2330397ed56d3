import { condense, fold, type Folded } from "./fold";

const inline = new Set(
  "a abbr acronym b bdi bdo big cite code data del dfn em font i ins kbd label mark q s samp small span strong sub sup time tt u var wbr".split(
    " ",
  ),
);
const silent = new Set(["script", "style", "template", "head", "textarea", "select", "title"]);
const mostMatches = 10_000;

/** The last place in a rising list whose number is at most `value`. */
function placeIn(numbers: number[], value: number): number {
  let low = 0;
  for (let high = numbers.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if ((numbers[middle] ?? 0) <= value) low = middle;
    else high = middle;
  }
  return low;
}

/** All the text of the page, through its shadow roots and frames, as one string that maps back to nodes. */
export class PageText {
  /** A NUL stands at the border of each block, so that no match runs from one into the next. */
  source = "";
  private readonly nodes: Text[] = [];
  private readonly starts: number[] = [];
  private readonly extents = new Map<Node, [start: number, end: number]>();
  private spaced?: Folded;
  private dense?: Folded;

  constructor() {
    this.read(document);
  }

  get condensed(): Folded {
    return (this.dense ??= condense(this.source));
  }

  matches(pattern: string): Range[] {
    this.spaced ??= fold(this.source);
    const ranges: Range[] = [];
    for (const match of this.spaced.text.matchAll(new RegExp(pattern, "gu"))) {
      const range = match[0] ? this.rangeOf(this.spaced, match.index, match.index + match[0].length) : undefined;
      if (range && ranges.push(range) === mostMatches) break;
    }
    return ranges;
  }

  /** The range that a stretch of folded text came from. */
  rangeOf({ origins }: Folded, from: number, to: number): Range | undefined {
    const lastLetter = origins[to - 1] ?? 0;
    const lastLength = /^[^]\p{M}*/u.exec(this.source.slice(lastLetter, lastLetter + 8))?.[0].length ?? 1;
    const [first, start] = this.locate(origins[from] ?? 0);
    const [last, end] = this.locate(lastLetter);
    if (!first || !last) return undefined;
    const range = first.ownerDocument.createRange();
    range.setStart(first, Math.min(start, first.length));
    range.setEnd(last, Math.min(end + lastLength, last.length));
    return range;
  }

  /** Where in the source a boundary of a range falls. */
  offsetOf(node: Node, offset: number): number | undefined {
    const extent = this.extents.get(node);
    if (node.nodeType === Node.TEXT_NODE) return extent && extent[0] + offset;
    for (let child: Node | null = node.childNodes[offset] ?? null; child; child = child.nextSibling) {
      const start = this.extents.get(child)?.[0];
      if (start !== undefined) return start;
    }
    return extent?.[1];
  }

  private read(parent: Node): void {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      const start = this.source.length;
      const element = node as HTMLIFrameElement;
      if (node.nodeType === Node.TEXT_NODE) {
        this.nodes.push(node as Text);
        this.starts.push(start);
        this.source += (node as Text).data;
      } else if (node.nodeType === Node.ELEMENT_NODE && !silent.has(element.localName)) {
        const border = inline.has(element.localName) ? "" : element.localName === "br" ? " " : "\0";
        this.source += border;
        const inner = element.shadowRoot ?? element.contentDocument;
        if (inner) this.read(inner);
        this.read(element);
        this.source += border;
      }
      this.extents.set(node, [start, this.source.length]);
    }
  }

  private locate(offset: number): [Text | undefined, number] {
    const place = placeIn(this.starts, offset);
    return [this.nodes[place], offset - (this.starts[place] ?? 0)];
  }
}

/** The page's text as it stands. It grows while frames and a PDF's pages arrive. */
export class Content extends EventTarget {
  private read?: PageText;

  get text(): PageText {
    return (this.read ??= new PageText());
  }

  readonly changed = (): void => {
    this.read = undefined;
    this.dispatchEvent(new Event("change"));
  };
}
