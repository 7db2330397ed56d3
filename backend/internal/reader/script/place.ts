import { playerSaying, seekTo } from "./moment";
import { describe, locateNear } from "./anchor";
import { unfold } from "./conceal";
import { framedPages, framesIn, mainView, showInFrames } from "./frames";
import type { FramedPage, Spot } from "./protocol";
import { firstInSight, heightOf, scrollerOf, scrollTo } from "./sight";
import type { Content, PageText } from "./text";

const passageLength = 120;

const scroller = (): Element => scrollerOf(mainView());

export function fraction(): number {
  const box = scroller();
  return Math.min(1, Math.max(0, box.scrollTop / Math.max(1, box.scrollHeight - box.clientHeight)));
}

/** Where the reader is in the page. Pictures, fonts and frames move things as they arrive, so a place is held until the reader moves. */
export class Place {
  private held?: { move: () => void; spot?: Spot; top: number; extent: number };
  /** A reading view has no frames, but must not forget what they showed. */
  private absentFrames?: FramedPage[];

  constructor(
    private readonly content: Content,
    private readonly root: string,
  ) {
    content.addEventListener("change", this.settle);
  }

  watch(page: Document): void {
    for (const type of ["wheel", "keydown", "pointerdown"])
      page.addEventListener(type, this.release, { capture: true, passive: true });
    page.addEventListener("load", this.settle, true);
    const resizes = new ResizeObserver(this.settle);
    if (page.firstElementChild) resizes.observe(page.firstElementChild);
    page.addEventListener(
      "scroll",
      () => {
        if (!this.held) return;
        // A scroll bar that is dragged gives no other sign.
        const { scrollTop, scrollHeight } = scroller();
        if (scrollHeight !== this.held.extent) this.settle();
        else if (Math.abs(scrollTop - this.held.top) > 2) this.release();
      },
      { capture: true, passive: true },
    );
  }

  spot(): Spot {
    if (this.held?.spot) return this.held.spot;
    const view = mainView();
    const line = firstInSight(view, scrollerOf(view));
    const start = line && this.content.text.offsetOf(line.startContainer, line.startOffset);
    const anchor =
      line && start !== undefined
        ? { ...describe(this.content.text, start, start + passageLength), height: heightOf(line) }
        : { text: "", before: "", after: "", frames: framedPages() };
    return { scroll: fraction(), anchor: { ...anchor, frames: this.absentFrames ?? anchor.frames } };
  }

  /** With a height, the anchor is a place to read from. Without, it is a passage to see. */
  goTo({ scroll, anchor }: Partial<Spot>, otherwise?: () => Range | undefined): void {
    if (framesIn(document).length === 0) this.absentFrames = anchor?.frames;
    else showInFrames(anchor?.frames ?? [], this.root);
    const isPlace = anchor?.height !== undefined;
    let found: { text: PageText; range?: Range } | undefined;
    const move = (): void => {
      const { text } = this.content;
      if (found?.text !== text) {
        const range = (anchor && locateNear(text, anchor)) ?? otherwise?.();
        found = { text, range: range && unfold(range.startContainer, !isPlace) ? range : undefined };
      }
      const player = found.range && !isPlace ? playerSaying(found.range) : undefined;
      if (player) player.scrollIntoView({ behavior: "instant" });
      else if (found.range && !(isPlace && scroll === 0)) scrollTo(found.range, anchor?.height);
      else if (scroll !== undefined) {
        const box = scroller();
        box.scrollTo({ top: scroll * (box.scrollHeight - box.clientHeight), behavior: "instant" });
      }
    };
    this.hold(move, isPlace && scroll !== undefined ? { scroll, anchor } : undefined);
  }

  goToFragment(fragment: string): void {
    location.replace(`#${fragment}`);
    this.holdTarget();
  }

  /** Keeps what the address's fragment names at the top. */
  holdTarget(): void {
    const target = document.querySelector(":target");
    if (!target) return this.release();
    unfold(target, false);
    const shown = seekTo(target) ?? target;
    this.hold(() => shown.scrollIntoView({ behavior: "instant" }));
  }

  zoom(factor: number): void {
    const { style } = document.documentElement;
    if (!(factor > 0) || Number(style.getPropertyValue("zoom") || 1) === factor) return;
    const spot = this.held ? undefined : this.spot();
    style.setProperty("zoom", String(factor));
    if (spot) this.goTo(spot);
    else this.settle();
  }

  readonly release = (): void => {
    this.held = undefined;
  };

  private hold(move: () => void, spot?: Spot): void {
    this.held = { move, spot, top: 0, extent: 0 };
    this.settle();
  }

  private readonly settle = (): void => {
    if (!this.held) return;
    this.held.move();
    ({ scrollTop: this.held.top, scrollHeight: this.held.extent } = scroller());
  };
}
