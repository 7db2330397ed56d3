// Finds what may open something: by its role, by what lies hidden beside it, and last by its words.

import {
  childrenOf,
  hasContent,
  holds,
  labelOf,
  leadsElsewhere,
  lineage,
  namesOf,
  parentOf,
  select,
  textOf,
} from "../dom";
import { listened } from "../world/listeners";
import { isHeading, isSafeToPress, submits } from "./press";
import type { Sight } from "./sight";
import { isNear } from "./views";
import { meansNext, namesTheme, opens } from "./words";

export interface Control {
  element: HTMLElement;
  /** declared: its markup says that it opens something. likely: its place or words do. guess: it can only be pressed. */
  evidence: "declared" | "likely" | "guess";
  /** What lies hidden beside it. */
  blocks: HTMLElement[];
}

const toggles = ["collapse", "dropdown", "modal", "offcanvas", "popover"];
const declaring =
  "[aria-expanded=false],[aria-haspopup=true]:not([aria-expanded]),[aria-haspopup=menu]:not([aria-expanded]),button[aria-controls]:not([aria-expanded])," +
  `[aria-haspopup=dialog],:is(${toggles.map((name) => `[data-toggle=${name}],[data-bs-toggle=${name}]`).join()}):not([aria-expanded=true])`;
const buttons =
  "button,input[type=button],[role=button],[role=link],[onclick],[onmousedown],[hx-get],a[href='#'],a[href='#!'],a[href=''],a[href^='javascript:' i],a[class]:not([href])";
/** These work without scripts, or open what is of no use without them. */
const leftAlone =
  "summary,summary *,select,textarea,input:not([type=button]),label[for],label:has(input),[popovertarget],[role=combobox],[role=switch],[role=checkbox],[contenteditable=true] *,video,audio,body,html";
/** A narrow window's menu button often has no words, and its listener may be further up. */
const menuButtons =
  "[class*=burger i],[class*=toggle i],[class*=menu i]:is([class*=icon i],[class*=btn i],[class*=button i]),[class*=fa-bars]";
const foldNames =
  /\b(spoilers?|accordion|collaps\w*|expand\w*|toggler?|faq|unfold|fold|disclosure|dropdown|caret|readmore|showmore|more|showhide)\b/;
const toolNames =
  /\b(copy\w*|clipboard|share|print|search|docsearch|play|pause|fullscreen|login|sign in|close|dismiss|top)\b/;

export const isPressable = (element: Element): boolean => element.matches(buttons) || listened.pressed.has(element);

export const isHovered = (element: Element): boolean =>
  lineage(element, 3).some(
    (above) =>
      above !== document.body && (listened.hovered.has(above) || above.matches("[onmouseover],[onmouseenter]")),
  );

export const hasPointerScripts = (): boolean =>
  listened.pointer ||
  select("[onclick],[onmousedown],[onmouseover],[onmouseenter],a[href^='javascript:' i]").length > 0;

/** What can be pressed, whatever it does. */
export function pressables(): HTMLElement[] {
  return [...new Set([...select(buttons), ...listened.pressed])].filter(
    (element): element is HTMLElement => element.isConnected && element instanceof HTMLElement,
  );
}

export const isLink = (element: Element): boolean =>
  leadsElsewhere(
    element.closest("a[href]") ??
      (textOf(element, 300) === textOf(element.querySelector("a[href]") ?? element, 300)
        ? element.querySelector("a[href]")
        : null),
  );

/** Equal for controls of one kind, so that a kind that does nothing is soon left alone. */
export const kindOf = (element: Element): string =>
  lineage(element, 2)
    .map((part) => `${part.localName}.${part.classList[0]?.replace(/\d+/g, "") ?? ""}`)
    .join("<");

/** The elements that a control names as its own. */
export function targetsOf(control: Element): HTMLElement[] {
  const named = ["aria-controls", "data-bs-target", "data-target", "href"].map(
    (name) => control.getAttribute(name) ?? "",
  );
  const ids = named.flatMap((value, i) => (i === 0 ? value.split(/\s+/) : /^#./.test(value) ? [value.slice(1)] : []));
  const root = control.getRootNode() as Document | ShadowRoot;
  return [...new Set(ids.flatMap((id) => (id && root.getElementById?.(id)) || []))];
}

/** What may open a hidden or clipped block: something small just before it, just after it, or pointing at it. */
function besides(block: HTMLElement, sight: Sight, isClipped: boolean): HTMLElement[] {
  const found: HTMLElement[] = block.id ? select(`a[href="#${CSS.escape(block.id)}"]`).filter(() => !isClipped) : [];
  // A menu at the end of the page is often named after its control: "user" and "user_menu".
  const owner = document.getElementById(block.id.replace(/[-_]?(sub)?(menu|content|panel|box|list)$/i, ""));
  if (owner && owner !== block && !owner.contains(block) && (isPressable(owner) || isHovered(owner))) return [owner];
  for (const [level, part] of lineage(block, 3).entries()) {
    if (part === document.body) break;
    const before = part.previousElementSibling;
    const neighbours = [
      before,
      before?.previousElementSibling,
      part.nextElementSibling,
      isClipped && level === 0 ? part : null,
    ];
    for (const neighbour of neighbours as (HTMLElement | null)[]) {
      if (!neighbour || !sight.shows(neighbour) || (neighbour !== part && textOf(neighbour, 400).length > 300))
        continue;
      const inside = [neighbour, ...neighbour.querySelectorAll<HTMLElement>("*")].slice(0, 40);
      const pressable = inside.filter(
        (element) => isPressable(element) || (!isLink(element) && startsPointer(element)),
      );
      found.push(...pressable);
      // A listener further up may serve it.
      if (
        !pressable.length &&
        level === 0 &&
        neighbour === before &&
        !isClipped &&
        (!isLink(neighbour) || isHovered(neighbour))
      )
        found.push(neighbour);
    }
    const parent = parentOf(part);
    if (!found.length && parent && level === 0 && (isPressable(parent) || (!before && isHovered(parent))))
      found.push(parent);
    if (found.length) break;
  }
  return found;
}

export function startsPointer(element: HTMLElement): boolean {
  const parent = parentOf(element);
  return getComputedStyle(element).cursor === "pointer" && (!parent || getComputedStyle(parent).cursor !== "pointer");
}

export function isThemeSwitch(element: HTMLElement): boolean {
  const label = labelOf(element);
  // A class such as "btn-dark" or "theme-doc-menu" only says how it looks.
  const names = namesOf(element).replace(/\b\w+ (dark|light)\b(?! mode)|\btheme (?!toggle|switch|b|$)/g, "");
  // "Night trains" is a subject.
  const isSetting = label.length < 25 && (!/\p{L} \p{L}/u.test(label) || /mod[eou]|th[eè]me/i.test(label));
  const words = `${isSetting ? label : ""} ${element.title} ${element.ariaLabel ?? ""} ${names}`;
  return namesTheme(words) && label.length < 70 && !element.closest("h1,h2,h3,h4,dt,[role=tab]");
}

export function isTool(element: HTMLElement): boolean {
  if (element.closest("thead th:is([aria-sort],[class*=sort i],[class*=order i])")) return true;
  const label = labelOf(element);
  // On a tree's switch, "close" is its state.
  const names = namesOf(element).replace(/(?<=\bswitch\b.*)\bclose\b/, "");
  return (
    isThemeSwitch(element) ||
    toolNames.test(names) ||
    (label.length < 25 && toolNames.test(label.toLowerCase()) && !isHeading(element))
  );
}

/** A menu's entry whose own listener may open the list after it instead of going to its address. */
export const mayUnfold = (link: HTMLElement, sight: Sight): boolean =>
  link.matches("li > a") &&
  isPressable(link) &&
  sight.hidden.has(link.nextElementSibling as HTMLElement) &&
  !!link.nextElementSibling?.querySelector("a[href]");

/** The sign beside a heading that shows when it is pointed at. */
const isMark = (element: HTMLElement): boolean =>
  element.matches("a[href^='#']") && !/[\p{L}\p{N}]/u.test(element.textContent) && !element.querySelector("img");

/** A link to a place that is already shown, or that the browser itself unfolds, as in a table of contents. */
function jumpsInPage(element: HTMLElement, sight: Sight): boolean {
  const link = element.closest<HTMLElement>("a[href^='#']");
  if (!link || foldNames.test(namesOf(link))) return false;
  const isPlain = link.closest("nav,aside,[class*=toc i]") ?? (!isPressable(link) && !opens(labelOf(link)));
  const [target] = isPlain ? targetsOf(link) : [];
  const isThere = !!target && (sight.shows(target) || !!target.closest("details:not([open])"));
  return isThere && !sight.clipped.has(target) && !isNear(element, target, 2);
}

/** The last step of a breadcrumb trail, or a menu's entry for the page that it is on. */
const namesThisPage = (element: HTMLElement, label: string): boolean =>
  element.matches("a[href='#'],a[href='']") &&
  !element.onclick &&
  !listened.pressed.has(element) &&
  document.title.startsWith(label);

/** It is no control even if something hidden lies beside it. */
const endsTrail = (element: HTMLElement): boolean =>
  element.getAttribute("href") === "" && labelOf(element) !== "" && namesThisPage(element, labelOf(element));

/** Lists the controls inside some elements, leaving out those that `taken` claims. */
export function findControls(
  roots: HTMLElement[],
  sight: Sight,
  taken: (element: HTMLElement) => boolean,
  seeksMenus: boolean,
): Control[] {
  const inside = (element: Element) => roots.some((root) => holds(root, element));
  const found = new Map<HTMLElement, Control["evidence"]>();
  const blocks = new Map<HTMLElement, HTMLElement[]>();
  const add = (element: HTMLElement, evidence: Control["evidence"]) => {
    if (
      found.has(element) ||
      !inside(element) ||
      !sight.shows(element) ||
      element.matches(leftAlone) ||
      element.closest("[aria-expanded=true]:is(a,button,[role=button])")
    )
      return;
    if (taken(element) || submits(element) || !(isSafeToPress(element) || (evidence !== "guess" && isHeading(element))))
      return;
    if (evidence === "likely" && endsTrail(element)) return;
    if (evidence === "likely" && isLink(element) && !isHovered(element) && mayUnfold(element, sight))
      return void found.set(element, "guess");
    if (
      evidence === "declared"
        ? !(element.matches("[aria-haspopup=dialog]") && isTool(element))
        : !isTool(element) &&
          !jumpsInPage(element, sight) &&
          (!isLink(element) || (evidence === "likely" && isHovered(element)))
    )
      found.set(element, evidence);
  };
  // A panel, or a list item around a control, may carry the attribute too.
  for (const element of select(declaring))
    add(
      element.matches("li,[role=treeitem]")
        ? (childrenOf(element).find((child) => sight.shows(child)) ?? element)
        : element,
      "declared",
    );
  for (const block of [...sight.hidden, ...sight.clipped]) {
    if (isMark(block) || !inside(block) || taken(block) || !hasContent(block)) continue;
    for (const element of besides(block, sight, sight.clipped.has(block))) {
      add(element, "likely");
      blocks.set(element, [...(blocks.get(element) ?? []), block]);
    }
  }
  for (const element of [...pressables(), ...select("[class*=spoiler i]:not(:has(*:not(a,b,i,em,strong,img)))")]) {
    const label = inside(element) ? labelOf(element) : "";
    if (label.length > 250) continue;
    if ((label.length < 40 && (opens(label) || meansNext(label))) || foldNames.test(namesOf(element)))
      add(element, "likely");
    else if (/\p{L}/u.test(label) ? !namesThisPage(element, label) : element.matches("[onclick]:is(img,:has(>img))"))
      add(element, "guess");
  }
  if (seeksMenus)
    for (const element of [...pressables(), ...select(menuButtons)])
      if (element.offsetHeight < 100 && labelOf(element).length < 40 && !element.querySelector("a[href],label,input"))
        add(element, "likely");
  // Of controls inside one another, a declared one wins, then a row over its icon, and otherwise the innermost.
  for (const [element, evidence] of found) {
    for (const above of lineage(element, 6).slice(1)) {
      if (!found.has(above)) continue;
      const isIcon =
        !textOf(element, 1) && listened.pressed.has(above) && !!textOf(above, 1) && !above.querySelector("a[href]");
      const outerWins = (found.get(above) === "declared" || isIcon) && evidence !== "declared";
      if (!outerWins && evidence === "guess" && found.get(above) === "likely") found.set(element, "likely");
      found.delete(outerWins ? element : above);
    }
  }
  return [...found]
    .map(([element, evidence]) => ({ element, evidence, blocks: blocks.get(element) ?? [] }))
    .sort((a, b) => inOrder(a.element, b.element));
}

export const inOrder = (a: Node, b: Node): number =>
  a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
