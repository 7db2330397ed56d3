// Capture does no harm: what showed before our presses must show in the copy, in about the same place,
// and no text or link of the unpressed page may be gone.

import { holds, isText, parentOf, stylesOf, tidy } from "../dom";
import type { Sight } from "./sight";

/** A longer page is sampled evenly. */
const mostPlaces = 600;
const mostHitTests = 30;
/** Pixels by which something may move, sideways or against what comes before it. */
const leeway = 24;

interface Place {
  node: Text | HTMLElement;
  box: DOMRect;
  /** Set for some of those in the window, if nothing lay over them. */
  onTop: boolean;
  /** Whether it follows something rearranged, whose height may differ. */
  loose: boolean;
}

const elementOf = (node: Text | HTMLElement): HTMLElement | null => (isText(node) ? parentOf(node) : node);

function boxOf(node: Text | HTMLElement): DOMRect | undefined {
  if (!node.isConnected || !elementOf(node)?.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
    return undefined;
  const range = document.createRange();
  range.selectNode(node);
  const box = (isText(node) ? range : node).getBoundingClientRect();
  return box.width > 0 && box.height > 0 ? box : undefined;
}

/** Our own labels and links are clear, and cover nothing. */
function isOnTop(node: Text | HTMLElement, box: DOMRect): boolean {
  const element = elementOf(node);
  const above = document.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  const top = above.find((other) => !other.matches("label:empty,a:empty"));
  return !!top && !!element && (holds(top, element) || holds(element, top));
}

function contentOfPage(): (Text | HTMLElement)[] {
  const found: (Text | HTMLElement)[] = [];
  const read = (parent: Node): void => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (isText(node) && /\S/.test(node.data)) found.push(node);
      if (!(node instanceof HTMLElement) || /^(script|style|noscript|select|textarea)$/.test(node.localName)) continue;
      if (node.localName === "img") found.push(node);
      read(node);
      if (node.shadowRoot) read(node.shadowRoot);
    }
  };
  read(document.body);
  return found;
}

const colours = (): string =>
  JSON.stringify([document.documentElement, document.body].map((box) => stylesOf(box, ["color", "background-color"])));

export class Landmarks {
  private readonly content = contentOfPage();
  private readonly colours = colours();
  private readonly scrolled: [Element, number, number][];
  private readonly places: Place[];

  /** `mayMove` picks what is rearranged on purpose, such as a carousel's slides. */
  constructor(
    sight: Sight,
    private readonly mayMove: (element: HTMLElement) => boolean,
  ) {
    const boxes = [document.scrollingElement ?? document.body, ...sight.scrollers];
    this.scrolled = boxes.map((box) => [box, box.scrollLeft, box.scrollTop]);
    let tests = 0;
    let loose = false;
    const stride = Math.ceil(this.content.length / mostPlaces);
    this.places = this.content.flatMap((node, i) => {
      const element = i % stride === 0 ? elementOf(node) : null;
      if (!element || !sight.shows(element)) return [];
      const moves = mayMove(element);
      loose ||= moves;
      const box = moves ? undefined : boxOf(node);
      if (!box) return [];
      const place = { node, box, loose, onTop: box.top < innerHeight && tests++ < mostHitTests && isOnTop(node, box) };
      loose = false;
      return place;
    });
  }

  coloursChanged(): boolean {
    return colours() !== this.colours;
  }

  /** The first element that no longer shows. */
  firstHidden(): HTMLElement | undefined {
    const place = this.places.find(({ node }) => !boxOf(node));
    return place && (elementOf(place.node) ?? document.body);
  }

  scrollBack(): void {
    for (const [box, left, top] of this.scrolled) box.scrollTo({ left, top, behavior: "instant" });
  }

  /** The first element that is hidden or out of place, or the body if something is gone altogether. */
  firstHarmed(): HTMLElement | undefined {
    this.scrollBack();
    let shift = 0;
    for (const { node, box, onTop, loose } of this.places) {
      const now = boxOf(node);
      const moved = now ? now.top - box.top : Infinity;
      if (loose) shift = moved;
      if (!now || Math.abs(now.left - box.left) > leeway || Math.min(Math.abs(moved - shift), Math.abs(moved)) > leeway)
        return elementOf(node) ?? document.body;
      if (onTop && now.top < innerHeight - now.height && !isOnTop(node, now)) return elementOf(node) ?? document.body;
      shift = moved;
    }
    return this.anyLost() ? document.body : undefined;
  }

  /** A hidden part may have given way to a copy of it in its open state. */
  private anyLost(): boolean {
    const gone = this.content.filter((node): node is Text => !node.isConnected && isText(node));
    const wanted = gone.filter((text) => !text.parentElement || !this.mayMove(text.parentElement));
    if (!wanted.length) return false;
    const present = new Set(contentOfPage().map((node) => tidy(node.textContent)));
    return wanted.some((text) => !present.has(tidy(text.data)));
  }
}
