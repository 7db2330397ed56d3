// A record of changes to the document, by which they can be taken back.

import { isElement } from "../dom";
import { changes, flushChanges } from "../world/changes";

export class Journal {
  private readonly records: MutationRecord[] = [];
  private read = 0;
  private readonly hear = (records: MutationRecord[]): void => {
    for (const record of records) this.records.push(record);
  };

  constructor() {
    flushChanges();
    changes.listeners.add(this.hear);
  }

  /** The changes since the last call. */
  news(): MutationRecord[] {
    flushChanges();
    const news = this.records.slice(this.read);
    this.read = this.records.length;
    return news;
  }

  close(): void {
    flushChanges();
    changes.listeners.delete(this.hear);
  }

  /** Puts the document back as it was, but for new styles, which what was revealed may need. */
  undo(): void {
    this.close();
    for (const record of this.records.splice(0).reverse()) {
      if (!isStyle(record.target) && !isStyle(record.target.parentNode)) undo(record);
    }
  }
}

const isStyle = (node: Node | null): boolean =>
  isElement(node) && (node.localName === "style" || node.localName === "link");

function undo({
  type,
  target,
  attributeName,
  attributeNamespace,
  oldValue,
  addedNodes,
  removedNodes,
  nextSibling,
}: MutationRecord): void {
  if (type === "characterData") target.nodeValue = oldValue;
  if (isElement(target) && attributeName) {
    const attribute = target.getAttributeNodeNS(attributeNamespace, attributeName);
    if (oldValue === null) target.removeAttributeNS(attributeNamespace, attributeName);
    else if (attribute) attribute.value = oldValue;
    else if (/^[a-z_][\w.-]*$/i.test(attributeName)) target.setAttributeNS(attributeNamespace, attributeName, oldValue);
  }
  for (const node of addedNodes) if (node.parentNode === target && !isStyle(node)) target.removeChild(node);
  for (const node of removedNodes) {
    if (!node.contains(target))
      target.insertBefore(node, nextSibling?.parentNode === target && nextSibling !== node ? nextSibling : null);
  }
}
