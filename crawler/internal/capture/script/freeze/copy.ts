// Copies of elements with the state that cloneNode leaves out.

import { isElement } from "../dom";

/** For each copied frame, the element that it was first copied from. */
export const originals = new WeakMap<Element, Element>();

/** Copies a node. `twins` is told the copy of each node inside it. */
export function copyOf<T extends Node>(node: T, twins?: Map<Node, Node>): T {
  const copy = node.cloneNode(node instanceof HTMLTemplateElement) as T;
  twins?.set(node, copy);
  if (!isElement(node) || !isElement(copy)) return copy;
  copyChildren(node, copy, twins);
  if (node.shadowRoot) {
    const shadow = copy.shadowRoot ?? copy.attachShadow({ mode: "open" });
    twins?.set(node.shadowRoot, shadow);
    copyChildren(node.shadowRoot, shadow, twins);
    shadow.adoptedStyleSheets = [...node.shadowRoot.adoptedStyleSheets];
  }
  if (node instanceof HTMLIFrameElement) originals.set(copy, originals.get(node) ?? node);
  if (node instanceof HTMLCanvasElement && copy instanceof HTMLCanvasElement && node.width && node.height)
    copy.getContext("2d")?.drawImage(node, 0, 0);
  if (node instanceof HTMLSelectElement && copy instanceof HTMLSelectElement) copy.selectedIndex = node.selectedIndex;
  return copy;
}

function copyChildren(from: Node, to: ParentNode, twins?: Map<Node, Node>): void {
  if (to.firstChild) to.replaceChildren();
  for (let child = from.firstChild; child; child = child.nextSibling) {
    if (!(child instanceof HTMLScriptElement)) to.appendChild(copyOf(child, twins));
  }
}
