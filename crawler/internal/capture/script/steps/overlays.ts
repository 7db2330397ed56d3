// Removes what lies over the page and could no longer be dismissed, and undoes the locks that came with it.

import {
  childrenOf,
  floats,
  force,
  holds,
  isText,
  labelOf,
  leadsElsewhere,
  lineage,
  namesOf,
  outermost,
  select,
  textOf,
} from "../dom";
import { pattern } from "../recipe";
import { isPressable } from "../usable/controls";
import { survey, type Sight } from "../usable/sight";
import { coversWindow } from "../usable/views";
import { expose } from "../usable/wiring";
import { aboutConsent, answersConsent, solicits } from "../usable/words";
import { edit } from "../world/page";
import { findAgeQuestions, isLeftToReader, keepQuestion } from "./age";

const dialogs = "dialog[open],[role=dialog],[role=alertdialog],[aria-modal=true]";
/** The makers of consent banners, by the names that they give them. */
const namesMaker = pattern("consentMakers");
const consentNames = /\b(cookies?|consent|gdpr|cmp)\b/;
const curtainNames = /\b(pre)?load(er|ing)\b|\b(splash|backdrop|overlay|mask|scrim|shade|modal|popup|interstitial)\b/;
/** A dialog with more text than this is something to read. */
const longestNotice = 1500;

/** How much shown text lies outside some elements. */
function textOutside(elements: Element[], sight: Sight, enough: number): number {
  let length = 0;
  const read = (parent: Element | ShadowRoot): void => {
    for (let node = parent.firstChild; node && length < enough; node = node.nextSibling) {
      if (isText(node)) length += node.data.trim().length;
      if (
        !(node instanceof Element) ||
        elements.includes(node) ||
        node.matches("script,style,noscript") ||
        !sight.shows(node)
      )
        continue;
      if (node.matches("img,video,canvas,iframe")) length += 20;
      read(node);
      if (node.shadowRoot) read(node.shadowRoot);
    }
  };
  read(document.body);
  return length;
}

const partsOf = (box: Element): Element[] =>
  [...box.querySelectorAll("*"), ...(box.shadowRoot?.querySelectorAll("*") ?? [])].slice(0, 1000);
const isButton = (part: Element): boolean =>
  isPressable(part) || part.matches("input[type=submit],[class*=btn],[class*=button],[class*=close]");

function isNotice(box: HTMLElement): boolean {
  if (box.matches("nav,main,[role=navigation],[role=main]") || box.querySelector("main,[role=main],article h1"))
    return false;
  const names = lineage(box, 2)
    .filter((part) => part !== document.body)
    .map(namesOf)
    .join(" ");
  if (namesMaker(names)) return true;
  const text = textOf(box);
  const parts = partsOf(box);
  const buttons = parts.filter(isButton);
  const linked = parts.filter((part) => part.matches("a[href]") && !isButton(part));
  // A bar or a side column that only links to the privacy policy is navigation.
  const prose = linked.reduce((rest, link) => rest.replace(textOf(link), ""), text);
  if (box.querySelector("nav") && linked.length > 4) return false;
  const answers = [...buttons, ...linked].some(
    (button) => labelOf(button).length < 40 && answersConsent(labelOf(button)),
  );
  if (
    aboutConsent(prose) &&
    prose.length > 15 &&
    (answers ||
      (consentNames.test(names) && buttons.length > 0) ||
      (buttons.length > 0 && linked.length < 4 && /cookie/i.test(prose) && prose.length > 40))
  )
    return true;
  if (
    consentNames.test(names) &&
    (box.matches("iframe") || !!box.querySelector("iframe") || (buttons.length > 0 && linked.length < 4))
  )
    return true;
  const isSiteBar = box.matches("header,aside,[role=banner]") && linked.length > 1;
  const asksForAddress = parts.some((part) => part.matches("input[type=email],input[name*=mail i]"));
  const canClose = buttons.some((button) => /close|dismiss/.test(namesOf(button)) || answersConsent(labelOf(button)));
  // A header or a side column may have a form too, but no way to close it.
  const isFurniture = !canClose && box.getBoundingClientRect().top <= 0 && !coversWindow(box) && linked.length > 0;
  return (
    !isSiteBar &&
    !isFurniture &&
    linked.length < 4 &&
    text.length < 600 &&
    (asksForAddress || (solicits(prose) && canClose))
  );
}

/** Whether a box the size of the window lies in front of the page, rather than behind it or around it. */
function isCurtain(box: HTMLElement, sight: Sight): boolean {
  if (!coversWindow(box) || box.matches("main,canvas,video,img") || box.querySelector("main,[role=main]")) return false;
  const style = getComputedStyle(box);
  if (parseInt(style.zIndex) < 0) return false;
  const dims =
    /rgba\(.*, 0?\.\d+\)|\/ 0?\.\d+\)/.test(style.backgroundColor) ||
    style.backdropFilter !== "none" ||
    Number(style.opacity) < 1;
  const holdsDialog = !!box.querySelector(dialogs) || box.matches(dialogs);
  if (style.pointerEvents === "none" && !holdsDialog) return false;
  const own = textOf(box).length;
  const looksLikeOne =
    dims ||
    holdsDialog ||
    curtainNames.test(namesOf(box)) ||
    (style.position === "fixed" && parseInt(style.zIndex) >= 100 && own < textOutside([box], sight, own + 1));
  if (!looksLikeOne || (style.position !== "fixed" && (parseInt(style.zIndex) || 0) < 100)) return false;
  // Behind the page's own content, it is a background.
  const above = document.elementsFromPoint(innerWidth / 2, innerHeight / 2);
  const place = above.findIndex((element) => holds(box, element) || holds(element, box));
  return above
    .slice(0, Math.max(0, place))
    .every((element) => lineage(element).some((part) => /fixed|absolute/.test(getComputedStyle(part).position)));
}

/** The cards that stand in front of a backdrop without being inside it. */
function cardsOn(curtain: HTMLElement, sight: Sight): HTMLElement[] {
  const level = (element: Element) => parseInt(getComputedStyle(element).zIndex) || 0;
  return [...sight.fixed, ...sight.absolute].filter((card) => {
    if (
      card === curtain ||
      holds(card, curtain) ||
      !sight.shows(card) ||
      level(card) < level(curtain) ||
      card.matches("header,nav,aside,main") ||
      card.querySelector("main")
    )
      return false;
    const { left, right, top, bottom } = card.getBoundingClientRect();
    const isCentred =
      left < innerWidth / 2 && right > innerWidth / 2 && bottom > innerHeight * 0.25 && top < innerHeight * 0.75;
    return isCentred && (sight.fixed.has(card) || level(card) > level(curtain));
  });
}

/** A box that scrolls with the page may well be part of it, so it must have a button that answers. */
const asksConsent = (box: HTMLElement): boolean =>
  aboutConsent(textOf(box)) &&
  !box.querySelector("h1,nav") &&
  partsOf(box).some(
    (part) => isPressable(part) && !leadsElsewhere(part) && labelOf(part).length < 40 && answersConsent(labelOf(part)),
  );

function findOverlays(sight: Sight): HTMLElement[] {
  const fixed = [...sight.fixed].filter((box) => sight.shows(box));
  const curtains = [
    ...fixed,
    ...[...sight.absolute].filter((box) => lineage(box, 4).includes(document.body) && sight.shows(box)),
  ].filter((box) => isCurtain(box, sight));
  const modals = select(dialogs).filter(
    (box) =>
      sight.shows(box) &&
      (box.matches(":modal,[aria-modal=true]") || isNotice(box)) &&
      lineage(box).some((above) => sight.fixed.has(above) || (above === box && sight.absolute.has(box))),
  );
  const stuck = childrenOf(document.body).filter(
    (box) => sight.shows(box) && (namesMaker(namesOf(box)) || getComputedStyle(box).position === "sticky"),
  );
  const laidOver = [...sight.absolute].filter(
    (box) => parseInt(getComputedStyle(box).zIndex) >= 100 && sight.shows(box) && asksConsent(box),
  );
  const notices = [...fixed, ...stuck, ...laidOver].filter(
    (box) => (textOf(box).length < 4000 || namesMaker(namesOf(box))) && isNotice(box),
  );
  const found = outermost([
    ...curtains,
    ...curtains.flatMap((curtain) => cardsOn(curtain, sight)),
    ...modals,
    ...notices,
  ]);
  // With nothing behind it, it is the page.
  return found.length && textOutside(found, sight, 1) === 0 && !(notices.length && withheld(found, sight).length)
    ? notices.filter((box) => !coversWindow(box))
    : found;
}

/** The page itself, where it is kept hidden until an overlay has been answered. */
function withheld(overlays: HTMLElement[], sight: Sight, shortest = 200): HTMLElement[] {
  const isPage = (box: HTMLElement) =>
    lineage(box, 3).includes(document.body) &&
    !floats(box) &&
    textOf(box).length > shortest &&
    !overlays.some((overlay) => holds(overlay, box));
  return overlays.length && textOutside(overlays, sight, 100) < 100
    ? [...sight.hidden].filter((box) => isPage(box) && !box.matches(`nav,${dialogs}`) && !isNotice(box))
    : [];
}

function reveal(box: HTMLElement): void {
  expose(box, { visibility: "visible", opacity: "1" });
  if (box.style.display === "none") box.style.removeProperty("display");
  if (getComputedStyle(box).display === "none") force(box, { display: "block" });
}

const hides = (overflow: string): boolean => /hidden|clip/.test(overflow);

function unlock(hadOverlay: boolean): (() => void)[] {
  const { body, documentElement: root } = document;
  const fixes: (() => void)[] = [];
  const wrappers = hadOverlay ? childrenOf(body).flatMap((child) => [child, ...childrenOf(child).slice(0, 20)]) : [];
  for (const box of [root, body]) {
    const style = getComputedStyle(box);
    if (!hides(style.overflowY) && style.position !== "fixed") continue;
    // An app that fills the window and scrolls inside itself is not locked.
    const overflows = Math.max(body.scrollHeight, root.scrollHeight) > innerHeight + 50;
    const scrollsInside = [...survey().scrollers].some((inner) => inner.clientHeight > innerHeight / 2);
    if (hadOverlay ? scrollsInside && !overflows : scrollsInside || !overflows) continue;
    const unfix: Record<string, string> = style.position === "fixed" ? { position: "static", height: "auto" } : {};
    fixes.push(() => force(box, { overflow: "visible", "touch-action": "auto", ...unfix }));
  }
  for (const box of hadOverlay ? [root, body, ...wrappers, ...select("main")] : []) {
    const style = getComputedStyle(box);
    if (style.display === "none" || textOf(box, 20).length < 10) continue;
    if (box.inert) fixes.push(() => box.removeAttribute("inert"));
    if (box.ariaHidden === "true") fixes.push(() => box.removeAttribute("aria-hidden"));
    if (/blur|brightness|grayscale/.test(style.filter)) fixes.push(() => force(box, { filter: "none" }));
    if (style.pointerEvents === "none" && style.position !== "fixed" && style.position !== "absolute")
      fixes.push(() => force(box, { "pointer-events": "auto" }));
    if (
      box !== body &&
      box !== root &&
      hides(style.overflowY) &&
      box.clientHeight >= innerHeight * 0.9 &&
      box.scrollHeight > box.clientHeight + 200
    ) {
      fixes.push(() => force(box, { overflow: "visible", height: "auto", "max-height": "none", position: "static" }));
    }
  }
  return fixes;
}

/** The overlays that are left out of the copy. */
export const dismissed: HTMLElement[] = [];

export function removeOverlays(): void {
  if (document.body?.localName !== "body") return;
  const sight = survey();
  const [question] = findAgeQuestions(sight);
  const backdrops = question
    ? [...sight.fixed].filter((box) => !textOf(box, 1) && sight.shows(box) && isCurtain(box, sight))
    : [];
  const asking = question ? outermost([question, ...backdrops]) : [];
  const overlays = outermost([...findOverlays(sight), ...asking]);
  const behind = question
    ? withheld(overlays, sight, 10)
    : withheld(
        overlays.filter((overlay) => coversWindow(overlay) && isNotice(overlay)),
        sight,
      );
  // With nothing behind it, the question is the page.
  if (question && !behind.length && textOutside(overlays, sight, 1) === 0) return;
  const kept = question && isLeftToReader() ? asking : [];
  const askAgain = question && kept.length ? keepQuestion(question, backdrops) : undefined;
  const fixes = overlays.map((overlay) => {
    const isArticle = textOf(overlay).length > longestNotice && !isNotice(overlay);
    const isModal = overlay instanceof HTMLDialogElement && overlay.matches(":modal");
    if (isModal) overlay.close();
    if (isArticle)
      return () => (
        isModal && overlay.setAttribute("open", ""),
        force(overlay, {
          position: "static",
          transform: "none",
          height: "auto",
          "max-height": "none",
          background: "none",
        })
      );
    // While the page runs, its scripts must still find the element.
    if (!kept.includes(overlay)) edit(() => (dismissed.push(overlay), overlay.remove()));
    return () => force(overlay, { display: "none" });
  });
  fixes.push(...behind.map((box) => () => reveal(box)));
  for (const fix of fixes) fix();
  const unlocks = unlock(overlays.length > 0);
  for (const fix of unlocks) fix();
  for (const fix of [...fixes, ...unlocks]) edit(fix);
  if (askAgain) edit(askAgain);
}
