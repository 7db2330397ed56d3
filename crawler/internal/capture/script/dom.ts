// Reading a document as a visitor meets it, through shadow roots too.

import { shadowRoots } from "./world/changes";

export const isElement = (node: Node | null | undefined): node is HTMLElement => node?.nodeType === Node.ELEMENT_NODE;
export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;

export function parentOf(node: Node): HTMLElement | null {
  const parent = node.parentNode;
  return isElement(parent) ? parent : (((parent as ShadowRoot | null)?.host as HTMLElement | undefined) ?? null);
}

export function childrenOf(parent: ParentNode): HTMLElement[] {
  const found: HTMLElement[] = [];
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) found.push(child as HTMLElement);
  return found;
}

/** An element and then those above it, nearest first. */
export function lineage(element: Element, most = Infinity): HTMLElement[] {
  const line: HTMLElement[] = [];
  for (let at = element as HTMLElement | null; at && line.length < most; at = parentOf(at)) line.push(at);
  return line;
}

export function holds(outer: Node, inner: Node): boolean {
  for (let at: Node | null = inner; at; at = parentOf(at)) if (at === outer) return true;
  return false;
}

export const commonAncestor = (elements: Element[]): HTMLElement | undefined =>
  elements[0] && lineage(elements[0]).find((above) => elements.every((element) => holds(above, element)));

/** Leaves out those that lie inside another. */
export function outermost<T extends Element>(elements: Iterable<T>): T[] {
  const all = new Set<Element>(elements);
  return ([...all] as T[]).filter((element) => !lineage(element).some((above, i) => i > 0 && all.has(above)));
}

/** Finds elements in the document and in every shadow root. */
export function select<T extends Element = HTMLElement>(selector: string): T[] {
  return [document, ...shadowRoots()].flatMap((root) => [...root.querySelectorAll<T>(selector)]);
}

export const tidy = (text: string | null | undefined): string => (text ?? "").replace(/\s+/g, " ").trim();

/** The text in an element, shown or not, without that of scripts and styles. */
export function textOf(node: Node, most = 4000): string {
  let text = "";
  const read = (at: Node): void => {
    if (isText(at)) text += at.data.replace(/\s+/g, " ").replace(/^ /, !text || text.endsWith(" ") ? "" : " ");
    if (isElement(at) && /^(script|style|noscript|template)$/.test(at.localName)) return;
    if (isElement(at) && at.shadowRoot) read(at.shadowRoot);
    for (let child = at.firstChild; child && text.length < most; child = child.nextSibling) read(child);
  };
  read(node);
  return tidy(text);
}

/** An element's id and classes, with camelCase and punctuation turned into spaces between lower-case words. */
export const namesOf = (element: Element): string =>
  `${element.getAttribute("id") ?? ""} ${element.getAttribute("class") ?? ""} ${element.localName.includes("-") ? element.localName : ""}`
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^a-zA-Z]+/g, " ")
    .toLowerCase();

export const labelOf = (element: Element): string =>
  textOf(element, 300) ||
  tidy(
    element.getAttribute("aria-label") ??
      element.getAttribute("title") ??
      element.getAttribute("value") ??
      element.querySelector("img")?.alt,
  );

const media = "img,video,audio,canvas,iframe,object,embed,picture";

export const hasContent = (element: Element): boolean =>
  textOf(element, 1) !== "" || element.matches(media) || element.querySelector(media) !== null;

export const isVisible = (element: Element): boolean =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

export const floats = (element: Element): boolean => /^(absolute|fixed)$/.test(getComputedStyle(element).position);

/** Whether a link leads to another page, rather than standing in for a button. */
export function leadsElsewhere(link: Element | null): boolean {
  const href = link?.getAttribute("href")?.trim();
  return !!href && !/^(javascript:|#(?!!?\/))/i.test(href);
}

export type Styles = Record<string, string>;

/** Sets styles that win over the page's own. */
export function force(element: Element, styles: Styles): void {
  for (const [name, value] of Object.entries(styles))
    (element as HTMLElement).style.setProperty(name, value, "important");
}

export function stylesOf(element: Element, names: string[], pseudo?: string): Styles {
  const style = getComputedStyle(element, pseudo);
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)]));
}

export function create<K extends keyof HTMLElementTagNameMap>(
  name: K,
  attributes: Record<string, string> = {},
): HTMLElementTagNameMap[K] {
  const element = document.createElementNS("http://www.w3.org/1999/xhtml", name) as HTMLElementTagNameMap[K];
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  return element;
}

/** Equal for elements with the same text and pictures. */
export const contentKey = (element: Element): string =>
  textOf(element) +
  [element, ...element.querySelectorAll("img")].map((part) => part.getAttribute("src") ?? "").join("");
