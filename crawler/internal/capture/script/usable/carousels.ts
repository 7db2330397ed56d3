// A carousel becomes a row that scrolls sideways, starting at the slide that was shown. Its arrows and dots turn the row.

import { childrenOf, floats, force, hasContent, holds, labelOf, lineage, namesOf, parentOf, stylesOf } from "../dom";
import { pattern } from "../recipe";
import { isLink, isPressable } from "./controls";
import type { Sight } from "./sight";
import { addRule, cover, disarm, expose, mark, newName, scopeOf, stateInput, surfacesOf } from "./wiring";
import { meansNext, meansPrevious } from "./words";

export interface Carousel {
  /** The box through which the slides are seen, and their parent, which may be the same. */
  frame: HTMLElement;
  track: HTMLElement;
  slides: HTMLElement[];
  current: HTMLElement;
  next?: HTMLElement;
  previous?: HTMLElement;
  dots: HTMLElement[];
}

const namesCarousel = pattern("carouselNames");
const mostSlidesWithArrows = 50;

const isClone = (slide: Element): boolean => /\b(cloned?|duplicate)\b/.test(namesOf(slide));
const isNamed = (element: Element): boolean =>
  lineage(element, 4).some(
    (above) =>
      above !== document.body && namesCarousel(`${namesOf(above)} ${above.getAttribute("aria-roledescription") ?? ""}`),
  );

function siblingsLike(model: HTMLElement): HTMLElement[] {
  const parent = model.parentElement;
  const alike = (other: HTMLElement) =>
    other.localName === model.localName &&
    ((other.classList.length <= 1 && model.classList.length <= 1 && !(other.className && model.className)) ||
      [...other.classList].some((name) => model.classList.contains(name)));
  return parent ? childrenOf(parent).filter(alike) : [];
}

/** Slides side by side, of which some lie outside the frame. */
function onTrack(frame: HTMLElement): Pick<Carousel, "track" | "slides" | "current"> | undefined {
  if (frame.clientWidth < 100 || frame.clientHeight < 16) return undefined;
  const box = frame.getBoundingClientRect();
  let tracks = [frame];
  for (let depth = 0; depth < 3 && tracks.length < 8; depth++, tracks = tracks.flatMap(childrenOf)) {
    for (const track of tracks) {
      const model = track.children[track.children.length >> 1] as HTMLElement | undefined;
      if (
        !model ||
        track.children.length < 2 ||
        track.matches("[role=tablist],tr,pre,code,svg") ||
        (track !== frame && /auto|scroll/.test(getComputedStyle(track).overflowX))
      )
        continue;
      const slides = siblingsLike(model);
      const places = slides.map((slide) => slide.getBoundingClientRect());
      const current =
        slides[places.findIndex(({ left, width }) => width > 0 && left >= box.left - 4 && left < box.right - 4)];
      const isOutside = ({ left, right, width }: DOMRect) =>
        width > 40 && (left >= box.right - 4 || right <= box.left + 4);
      const isMarquee = () => track.getAnimations().some((animation) => animation.playState === "running");
      if (current && places.some(isOutside) && slides.length * 2 > track.children.length && !isMarquee())
        return { track, slides, current };
    }
  }
  return undefined;
}

function findArrows(
  frame: HTMLElement,
  slides: HTMLElement[],
  sight: Sight,
  claimed: Set<Element>,
): Pick<Carousel, "next" | "previous" | "dots"> {
  const count = slides.filter((slide) => !isClone(slide)).length;
  const found: Pick<Carousel, "next" | "previous" | "dots"> = { dots: [] };
  for (const area of lineage(frame, 4)) {
    if (area === document.documentElement || area.querySelectorAll("*").length > 3000) break;
    const around = [...area.querySelectorAll<HTMLElement>("*")].filter(
      (element) => !claimed.has(element) && !slides.some((slide) => slide.contains(element) || element.contains(slide)),
    );
    if (around.length > 150) break;
    const arrow = (means: (text: string) => boolean) =>
      around.find((element) => {
        const label = labelOf(element);
        const says =
          means(namesOf(element)) ||
          (isPressable(element) &&
            label.length < 30 &&
            (means(label) || means(element.getAttribute("aria-label") ?? "")));
        return (
          says &&
          !isLink(element) &&
          element instanceof HTMLElement &&
          (isPressable(element) || !element.querySelector("button,a"))
        );
      });
    found.next ??= arrow(meansNext);
    found.previous ??= arrow(meansPrevious);
    const isDot = (dot: HTMLElement) =>
      dot !== found.next &&
      dot !== found.previous &&
      !isLink(dot) &&
      dot.offsetHeight < 120 &&
      (isPressable(dot) || isPressable(dot.firstElementChild ?? dot) || getComputedStyle(dot).cursor === "pointer");
    const row = around.find(
      (element) => element.children.length === count && sight.shows(element) && childrenOf(element).every(isDot),
    );
    if (row && !found.dots.length) found.dots = childrenOf(row);
    if (found.next || found.dots.length) break;
  }
  return found;
}

/** Radio buttons before the slides turn them with no script. */
const worksByFields = (frame: HTMLElement): boolean =>
  lineage(frame, 3).some(
    (above) => above !== document.body && above.querySelectorAll(":scope > input[type=radio]").length > 1,
  );

export function findCarousels(sight: Sight): Carousel[] {
  const found: Carousel[] = [];
  const claimed = new Set<Element>();
  const add = (frame: HTMLElement, parts: Pick<Carousel, "track" | "slides" | "current">, isCertain: boolean) => {
    if (claimed.has(parts.track) || worksByFields(frame)) return;
    const arrows = findArrows(frame, parts.slides, sight, claimed);
    if (!isCertain && !arrows.next) return;
    for (const part of [parts.track, arrows.next, arrows.previous, ...arrows.dots]) if (part) claimed.add(part);
    found.push({ frame, ...parts, ...arrows });
  };
  for (const frame of [...sight.windows].reverse()) {
    const parts = sight.shows(frame) ? onTrack(frame) : undefined;
    if (parts) add(frame, parts, true);
  }
  // Slides that take turns in one place.
  const tried = new Set<Element | null>();
  for (const slide of [...sight.hidden, ...sight.absolute]) {
    const track = slide.parentElement;
    if (
      !track ||
      tried.has(track) ||
      track === document.body ||
      !(hasContent(slide) || getComputedStyle(slide).backgroundImage !== "none")
    )
      continue;
    const slides = siblingsLike(slide);
    if (slides.length < 2) continue;
    tried.add(track);
    const shown = slides.filter((other) => sight.shows(other));
    const isPile = shown.every(
      (other) =>
        floats(other) && other.offsetWidth > track.offsetWidth * 0.8 && other.offsetHeight > track.offsetHeight * 0.8,
    );
    const depth = (other: HTMLElement) => parseInt(getComputedStyle(other).zIndex) || 0;
    const current =
      shown.length === 1 || isPile
        ? shown.reduce<HTMLElement | undefined>(
            (top, other) => (!top || depth(other) >= depth(top) ? other : top),
            undefined,
          )
        : undefined;
    const isTabs = slide.matches("[role=tabpanel],[class*=tab-pane]") && !namesCarousel(namesOf(slide));
    if (current && !isTabs && current.offsetWidth >= 100 && !slide.matches("button,[role=button]"))
      add(track, { track, slides, current }, isNamed(slide));
  }
  return found.sort((a, b) => (holds(a.track, b.track) ? 1 : -1));
}

export const belongsTo = ({ track, next, previous, dots }: Carousel, element: HTMLElement): boolean =>
  parentOf(element) === track ||
  [next, previous, ...dots].some((part) => part && (holds(part, element) || holds(element, part)));

function layOut({ frame, track, slides, current }: Carousel): HTMLElement[] {
  const room =
    frame.clientWidth -
    parseFloat(getComputedStyle(frame).paddingLeft) -
    parseFloat(getComputedStyle(frame).paddingRight);
  // Rounded widths add up along the row, and cut the last slide's edge. The drawn one is exact unless it is scaled.
  const drawn = current.getBoundingClientRect().width;
  const width = Math.abs(drawn - current.offsetWidth) < 1 ? drawn : current.offsetWidth;
  const share = Math.min(1, width / (room || width));
  const { display, "margin-right": gap = "0px" } = stylesOf(current, ["display", "margin-right"]);
  const size = {
    flex: `0 0 ${share > 0.97 ? 100 : (share * 100).toFixed(3)}%`,
    // In a narrow window there are fewer slides side by side, not thinner ones.
    "min-width": `min(100%, ${Math.floor(current.offsetWidth * 0.9)}px)`,
    width: "auto",
    "box-sizing": "border-box",
  };
  const height: Record<string, string> = floats(current) ? { "min-height": `${current.offsetHeight}px` } : {};
  // What is in a slide often waits for the class that marks the slide as shown.
  const marks = [...current.classList].filter((name) => /active|current|selected|show|visible/i.test(name));
  const kept = slides.filter((slide) => !isClone(slide) || (slide.remove(), false));
  for (const slide of kept) {
    slide.classList.add(...marks);
    expose(slide, {
      ...size,
      ...height,
      display: display === "none" || display === "inline" ? "block" : (display ?? "block"),
      position: "relative",
      inset: "auto",
      float: "none",
      transform: "none",
      opacity: "1",
      visibility: "visible",
      "pointer-events": "auto",
      "margin-right": gap.startsWith("-") ? "0" : gap,
    });
    for (const picture of slide.querySelectorAll("img")) picture.loading = "eager";
  }
  for (const between of lineage(track)) {
    if (between === frame) break;
    force(between, {
      transform: "none",
      translate: "none",
      left: "0",
      "margin-left": "0",
      width: "100%",
      "max-width": "100%",
    });
  }
  force(track, {
    display: "flex",
    "flex-flow": "row nowrap",
    "justify-content": "flex-start",
    "overflow-x": "auto",
    "overflow-y": "hidden",
    "scrollbar-width": "thin",
    "overflow-anchor": "none",
  });
  if (track === frame) force(track, { contain: track.offsetWidth > room + 50 ? "inline-size" : "none" });
  track.tabIndex = 0;
  return kept;
}

export function buildCarousel(carousel: Carousel): void {
  const { track, next, previous, dots, current } = carousel;
  const slides = layOut(carousel);
  const start = Math.max(0, slides.indexOf(current));
  const controls = [next, previous, ...dots].filter((control) => !!control);
  const scope = controls.length && slides.length <= mostSlidesWithArrows ? scopeOf([track, ...controls]) : undefined;
  if (!scope) {
    for (const [i, slide] of slides.entries())
      force(slide, { order: i < start ? "1" : "0", "scroll-snap-align": "start" });
    return force(track, { "scroll-snap-type": "x proximity" });
  }
  // Turning the row by `order` leaves it free to be scrolled as well. Snapping would undo the turn.
  force(track, { "scroll-snap-type": "none" });
  const group = newName();
  const within = mark(scope);
  const states = slides.map((_, i) =>
    Object.assign(stateInput("radio", group, String(i + 1)), { defaultChecked: i === start, hidden: true }),
  );
  scope.append(...states);
  const [forward, back] = [next, previous].map((arrow) => (arrow ? surfacesOf(disarm(arrow)) : []));
  for (const [i, state] of states.entries()) {
    const step = (by: number) => ({ for: states[(i + by + states.length) % states.length]?.id ?? "" });
    if (i > 0) addRule(scope, `${within}:has(>#${state.id}:checked) ${mark(...slides.slice(0, i))}`, { order: "1" });
    addRule(
      scope,
      `${within}:not(:has(>#${state.id}:checked)) ${mark(...cover(forward ?? [], step(1)), ...cover(back ?? [], step(-1)))}`,
      { display: "none" },
    );
    const dot = dots[i];
    if (dot) cover(surfacesOf(disarm(dot)), step(0));
  }
}
