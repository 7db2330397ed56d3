import type { Heading, PageMessage } from "./protocol";
import { reveal } from "./text";

const mostHeadings = 1000;

/** Where the reader is in the page. */
export class Place {
  private scroller: Element | null = null;
  private outline: HTMLElement[] = [];
  private settle: (() => void) | null = null;
  private reportDue = false;

  constructor(
    readonly page: string,
    private readonly tell: (message: PageMessage) => void,
  ) {
    addEventListener("scroll", this.noteScroll, { capture: true, passive: true });
    // Pictures and fonts move things as they arrive, so a place is found again unless the reader has moved on.
    addEventListener("load", () => {
      this.settle?.();
    });
    for (const type of ["wheel", "keydown", "pointerdown"]) {
      addEventListener(type, () => (this.settle = null), { passive: true });
    }
  }

  address(): string {
    return this.page + location.hash;
  }

  headings(): Heading[] {
    const all = [...document.querySelectorAll<HTMLElement>("h1, h2, h3, h4")];
    const shown = all.filter((heading) => heading.getClientRects().length > 0 && heading.innerText.trim() !== "");
    const own = shown.filter((heading) => !heading.closest("nav, aside, footer, [role=navigation]"));
    this.outline = own.slice(0, mostHeadings);
    return this.outline.map((heading, i) => {
      heading.id ||= `sitekeep-heading-${String(i)}`;
      const text = heading.innerText.replace(/\s+/g, " ").replace(/\s*[¶§]\s*$|\s#\s*$/, "");
      return { level: Number(heading.localName[1]), text: text.trim().slice(0, 200), id: heading.id };
    });
  }

  /** Follows a link within the page. */
  jump(fragment: string): void {
    const fromFraction = this.fraction();
    this.goTo(fragment);
    this.tell({ type: "jumped", address: this.address(), fromFraction });
  }

  goTo(fragment: string): void {
    this.settle = null;
    location.replace(`#${fragment}`);
  }

  restore(fraction: number): void {
    this.hold(() => {
      const box = this.main();
      box.scrollTo({ top: fraction * (box.scrollHeight - box.clientHeight), behavior: "instant" });
    });
  }

  show(range: Range): void {
    this.hold(() => {
      reveal(range);
    });
  }

  zoom(factor: number): void {
    if (!(factor > 0)) return;
    const fraction = this.fraction();
    const { style } = document.documentElement;
    if (Number(style.getPropertyValue("zoom") || 1) === factor) return;
    style.setProperty("zoom", String(factor));
    if (this.settle) this.settle();
    else this.restore(fraction);
  }

  private hold(move: () => void): void {
    move();
    this.settle = document.readyState === "complete" ? null : move;
  }

  private fraction(): number {
    const box = this.main();
    return Math.min(1, Math.max(0, box.scrollTop / Math.max(1, box.scrollHeight - box.clientHeight)));
  }

  /** The window, or the panel that scrolls in its place. */
  private main(): Element {
    const whole = document.scrollingElement ?? document.documentElement;
    if (this.scroller || whole.scrollHeight > whole.clientHeight + 1) return this.scroller ?? whole;
    const scrolls = (box: Element): boolean =>
      box.scrollHeight > box.clientHeight && /auto|scroll/.test(getComputedStyle(box).overflowY);
    return [...document.querySelectorAll("body, body *")].find((box) => isLarge(box) && scrolls(box)) ?? whole;
  }

  private readonly noteScroll = ({ target }: Event): void => {
    if (target instanceof Element && !isLarge(target)) return;
    this.scroller = target instanceof Element ? target : null;
    if (this.reportDue) return;
    this.reportDue = true;
    setTimeout(() => {
      this.reportDue = false;
      const passed = this.outline.filter((heading) => heading.getBoundingClientRect().top < innerHeight / 4);
      this.tell({ type: "scrolled", fraction: this.fraction(), heading: passed.pop()?.id ?? "" });
    }, 100);
  };
}

function isLarge(box: Element): boolean {
  return (
    box.clientHeight > innerHeight * 0.6 && box.clientWidth > innerWidth * 0.45 && box.scrollHeight > box.clientHeight
  );
}
