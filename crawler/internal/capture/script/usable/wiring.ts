// The parts from which switches are built: marks, rules, hidden inputs, and labels laid over the page's own controls.

import {
  childrenOf,
  commonAncestor,
  create,
  floats,
  force,
  holds,
  isText,
  labelOf,
  stylesOf,
  type Styles,
} from "../dom";
import { homeForStyles, styleElement } from "../freeze/sheets";

const markName = "data-sitekeep";
const rules = new Map<Node, string[]>();
const written: HTMLElement[] = [];
let serial = 0;

export const newName = (): string => `sitekeep-${++serial}`;

/** Gives a selector for some elements. */
export function mark(...elements: Element[]): string {
  const token = `m${++serial}`;
  for (const element of elements)
    element.setAttribute(markName, `${element.getAttribute(markName) ?? ""} ${token}`.trim());
  return `[${markName}~=${token}]`;
}

/** `condition` is an at-rule to put it in. */
export function addRule(near: Node, selector: string, styles: Styles, condition = ""): void {
  const declarations = Object.entries(styles).map(([name, value]) => `${name}:${value}!important`);
  const root = near.getRootNode();
  if (!rules.has(root))
    rules.set(root, [`[${markName}]:has(>input[id^=sitekeep-]:focus-visible){outline:2px solid Highlight}`]);
  const rule = `${selector}{${declarations.join(";")}}`;
  if (declarations.length) rules.get(root)?.push(condition ? `${condition}{${rule}}` : rule);
}

export function writeRules(): void {
  for (const [root, lines] of rules) {
    const style = styleElement(lines.join("\n"));
    if (root.isConnected) homeForStyles(root as Document | ShadowRoot).append(style);
    written.push(style);
  }
  rules.clear();
}

/** Takes back all rules, for a page that is to be built again. */
export function dropRules(): void {
  for (const style of written.splice(0)) style.remove();
  rules.clear();
}

/** Keeps a box under its control and inside the window at any width, in a browser that can. */
export function anchorBelow(box: HTMLElement, control: HTMLElement): void {
  const name = `--${newName()}`;
  const supported = "@supports (position-area:bottom)";
  addRule(box, mark(control), { "anchor-name": name }, supported);
  const styles = {
    position: "fixed",
    translate: "none",
    "position-anchor": name,
    "position-area": "bottom span-right",
    "position-try-fallbacks": "flip-inline,bottom span-all,flip-block,flip-block flip-inline,top span-all",
  };
  addRule(box, mark(box).repeat(2), styles, supported);
}

/** The element from which :has() can see an input and style some others; none if a shadow root lies between them. */
export function scopeOf(elements: Element[]): HTMLElement | undefined {
  const common = commonAncestor(elements);
  const scope = common && elements.includes(common) ? common.parentElement : common;
  return scope && elements.every((element) => scope.contains(element)) ? scope : undefined;
}

/**
 * An input that only holds a state. It belongs to no form, and a keyboard can reach it.
 * A label scrolls the window to its input, unless that is `fixed`.
 */
export function stateInput(type: "checkbox" | "radio", group: string, label: string, fixed = false): HTMLInputElement {
  const place = fixed ? "fixed;top:0" : "absolute";
  const style = `all:revert;position:${place};opacity:0;width:1px;height:1px;margin:0;pointer-events:none`;
  const input = create("input", {
    type,
    id: newName(),
    form: "sitekeep-none",
    "aria-label": label.slice(0, 80),
    style,
  });
  if (group) input.name = group;
  return input;
}

/** Makes a control inert in itself, and gives the element in which inputs and labels can go. */
export function disarm(control: HTMLElement): HTMLElement {
  for (const part of [control, ...control.querySelectorAll<HTMLElement>("a[href],button")]) {
    if (part.closest(`[${markName}-panel]`) !== control.closest(`[${markName}-panel]`)) continue;
    if (part instanceof HTMLAnchorElement && part.hasAttribute("href")) {
      const looks = stylesOf(part, ["color", "text-decoration-line"]);
      part.removeAttribute("href");
      for (const [name, value] of Object.entries(looks))
        if (getComputedStyle(part).getPropertyValue(name) !== value) part.style.setProperty(name, value);
    }
    if (part instanceof HTMLButtonElement) Object.assign(part, { type: "button", disabled: false });
    if (part.tabIndex >= 0) part.tabIndex = -1;
  }
  control.removeAttribute("aria-expanded");
  if (control instanceof HTMLElement && !control.matches("input,img"))
    return control.localName === "tr" ? (childrenOf(control)[0] ?? control) : control;
  const wrapper = create("span", { style: "all:unset;display:inline-block;position:relative" });
  control.replaceWith(wrapper);
  wrapper.append(control);
  return wrapper;
}

/** The kind tells search and books what is reading matter: all but what a page repeats for phones. */
export function markPanel(panel: Element, kind: "" | "dialog" | "note" | "lightbox" | "phone"): void {
  panel.setAttribute(`${markName}-panel`, kind);
}

/** Names the input that shows a panel, for a reader that has found something in it. */
export const markSwitch = (panel: Element, input: Element): void => panel.setAttribute(`${markName}-switch`, input.id);

function textsIn(node: Node): Text[] {
  if (isText(node)) return node.data.trim() ? [node] : [];
  const skipped = !(node instanceof HTMLElement) || node.matches(`style,script,[${markName}-panel]`);
  return skipped ? [] : [...node.childNodes].flatMap(textsIn);
}

/** Whether making an element the origin of positions would move something in it. */
const anchorsOthers = (element: HTMLElement): boolean =>
  getComputedStyle(element).position === "static" &&
  (childrenOf(element).some((child) => floats(child) && child.offsetWidth > 2) ||
    ["::before", "::after"].some((pseudo) => getComputedStyle(element, pseudo).position === "absolute"));

/** The places where a click on a control lands: all of it if possible, and each run of its text. */
export function surfacesOf(control: HTMLElement): HTMLElement[] {
  const holdsPanel = control.querySelector(`[${markName}-panel]`) !== null;
  const texts = [...control.childNodes].flatMap(textsIn);
  const whole = !holdsPanel && (!anchorsOthers(control) || !texts.length);
  const surfaces = whole ? [control] : [];
  if (whole && getComputedStyle(control).position === "static") control.style.position = "relative";
  for (const text of texts.slice(0, 8)) {
    if (whole && text.parentNode === control) continue;
    const run = create("span", { style: "all:unset;position:relative" });
    text.replaceWith(run);
    run.append(text);
    surfaces.push(run);
  }
  if (!surfaces.length) {
    const icon = childrenOf(control).find(
      (child) => !child.querySelector(`[${markName}-panel]`) && !child.hasAttribute(`${markName}-panel`),
    );
    if (icon) return surfacesOf(disarm(icon));
  }
  return surfaces;
}

/** Lays a label for an input, or a link, over each surface. */
export function cover(surfaces: HTMLElement[], attributes: { for: string } | { href: string }): HTMLElement[] {
  return surfaces.map((surface) => {
    const isInner = surfaces.some((other) => other !== surface && holds(other, surface));
    const style = `all:unset;position:absolute;inset:0;z-index:${isInner ? 2 : 1};cursor:pointer;pointer-events:auto`;
    const sheet =
      "href" in attributes
        ? create("a", { ...attributes, "aria-label": labelOf(surface), style })
        : create("label", { ...attributes, style });
    surface.append(sheet);
    return sheet;
  });
}

/** Takes away what keeps a reader, or the search, from content that is now meant to be read. */
export function expose(element: HTMLElement, styles: Styles = {}): void {
  for (const name of ["hidden", "aria-hidden", "inert"]) element.removeAttribute(name);
  force(element, styles);
}
