// The page as it stood, node for node. The copy is built from this, so whatever a press does to the page is not in it.

import { isElement, select } from "../dom";
import { within } from "../world/page";

/** New styles stay, since what a press revealed may need them. */
const isStyle = (node: Node): boolean => isElement(node) && (node.localName === "style" || node.localName === "link");

interface State {
  children: Node[];
  /** An element's attributes, as names and values in turn, or a text's characters. */
  own: string[] | string;
}

export function attributesOf(element: Element): string[] {
  const pairs: string[] = [];
  for (const name of element.getAttributeNames()) pairs.push(name, element.getAttribute(name) ?? "");
  return pairs;
}

export function setAttributes(element: Element, pairs: string[]): void {
  const now = attributesOf(element);
  if (now.length === pairs.length && now.every((part, i) => part === pairs[i])) return;
  const wanted = new Map(pairs.flatMap((name, i) => (i % 2 ? [] : [[name, pairs[i + 1] ?? ""]])));
  for (const name of element.getAttributeNames()) if (!wanted.has(name)) element.removeAttribute(name);
  for (const [name, value] of wanted)
    if (element.getAttribute(name) !== value && /^[a-z_][\w.:-]*$/i.test(name)) element.setAttribute(name, value);
}

/** Moves as little as it can, since a frame or a sheet that moves loads again. */
function setChildren(parent: Node, children: Node[]): void {
  let at = parent.firstChild;
  let same = 0;
  for (; at && at === children[same]; same++) at = at.nextSibling;
  if (!at && same === children.length) return;
  const wanted = new Set(children);
  for (const child of [...parent.childNodes]) if (!wanted.has(child) && !isStyle(child)) child.remove();
  at = parent.firstChild;
  for (const child of children) {
    while (at && !wanted.has(at)) at = at.nextSibling;
    if (at === child) at = at.nextSibling;
    else parent.insertBefore(child, at);
  }
}

/** Gives what puts a field back, whose state is no attribute. */
function keepField(field: Element): () => void {
  if (field instanceof HTMLOptionElement) {
    const { selected } = field;
    return () => void (field.selected !== selected && (field.selected = selected));
  }
  const input = field as HTMLInputElement;
  const { checked, value } = input;
  return () => {
    if (input.checked !== checked) input.checked = checked;
    if (input.value !== value && input.type !== "file") input.value = value;
  };
}

export class Snapshot {
  /** Parents come before their children. */
  private readonly states = new Map<Node, State>();
  private readonly fields: (() => void)[] = [];
  private readonly sheets = new Map<HTMLLinkElement | HTMLStyleElement, boolean>();

  constructor(roots: Node[]) {
    for (const root of roots) this.read(root);
  }

  private read(node: Node): void {
    const children: Node[] = [];
    const element = isElement(node) ? node : undefined;
    this.states.set(node, { children, own: element ? attributesOf(element) : (node.nodeValue ?? "") });
    const name = element?.localName;
    if (name === "input" || name === "option" || name === "textarea") this.fields.push(keepField(node as Element));
    if (name === "style" || name === "link") {
      const owner = node as HTMLLinkElement;
      if (owner.sheet) this.sheets.set(owner, owner.sheet.disabled);
      return;
    }
    for (let child = node.firstChild; child; child = child.nextSibling) {
      children.push(child);
      this.read(child);
    }
    if (element?.shadowRoot) this.read(element.shadowRoot);
  }

  has(node: Node): boolean {
    return this.states.has(node);
  }

  /** The attributes that an element had. */
  attributesOf(element: Element): string[] {
    const own = this.states.get(element)?.own;
    return Array.isArray(own) ? own : [];
  }

  async restore(): Promise<void> {
    for (const dialog of select<HTMLDialogElement>("dialog:modal")) dialog.close();
    for (const [node, { children, own }] of this.states) {
      if (Array.isArray(own)) setAttributes(node as Element, own);
      else if (node.nodeValue !== null && node.nodeValue !== own) node.nodeValue = own;
      if (!isStyle(node)) setChildren(node, children);
    }
    for (const restore of this.fields) restore();
    await this.restoreSheets();
  }

  /** Turns each style sheet on or off as it was, and waits for those that have to load again. */
  async restoreSheets(): Promise<void> {
    for (const [owner, disabled] of this.sheets) {
      setAttributes(owner, this.attributesOf(owner));
      if (!owner.sheet && owner.isConnected && owner instanceof HTMLLinkElement)
        await within(2000, new Promise((end) => (owner.onload = owner.onerror = end)));
      if (owner.sheet && owner.sheet.disabled !== disabled) owner.sheet.disabled = disabled;
    }
  }

  removeNewStyles(): void {
    for (const style of select("style,link[rel~=stylesheet i]")) if (!this.has(style)) style.remove();
  }
}
