// Watches the document and its shadow roots for the steps, and keeps the page's own observers quiet once it has stopped.

import { wrap } from "./patch";
import { page } from "./page";
import { work } from "./work";

export const changes = {
  /** Grows with every change to the document. */
  count: 0,
  /** Grows when text or elements come or go. */
  content: 0,
  listeners: new Set<(records: MutationRecord[]) => void>(),
};

const shadows = new Set<ShadowRoot>();
const everything = {
  subtree: true,
  childList: true,
  attributes: true,
  attributeOldValue: true,
  characterData: true,
  characterDataOldValue: true,
};
const observer = new MutationObserver(hear);

function hear(records: MutationRecord[]): void {
  if (!records.length) return;
  changes.count++;
  for (const record of records) {
    if (record.type !== "attributes") changes.content++;
    if (mayRequest(record)) work.requestSigns++;
  }
  for (const listener of changes.listeners) listener(records);
}

function mayRequest(record: MutationRecord): boolean {
  if (record.type === "attributes") return /^(src|srcset|href|data)$/.test(record.attributeName ?? "");
  for (const node of record.addedNodes) if (node.nodeType === Node.ELEMENT_NODE) return true;
  return false;
}

export const flushChanges = (): void => hear(observer.takeRecords());

/** Runs work that is our own, and so no change of the page's. */
export function unwatched(change: () => void): void {
  flushChanges();
  change();
  observer.takeRecords();
}

/** Starts once the markup is parsed, since the parser's own changes are many and tell nothing. */
export const watchDocument = (): void => observer.observe(document, everything);

export const stopWatching = (): void => observer.disconnect();

function addShadow(root: ShadowRoot): void {
  if (shadows.has(root)) return;
  shadows.add(root);
  if (page.phase !== "stopped") observer.observe(root, everything);
}

/** Finds the shadow roots that markup declared. */
export function findShadows(root: Document | ShadowRoot = document): void {
  const all = root.querySelectorAll("*");
  for (let i = 0; i < all.length; i++) {
    const shadow = all[i]?.shadowRoot;
    if (!shadow) continue;
    addShadow(shadow);
    findShadows(shadow);
  }
}

export const shadowRoots = (): ShadowRoot[] => [...shadows].filter((root) => root.isConnected);

export function installChanges(): void {
  wrap(Element.prototype, "attachShadow", (call, _, args) => {
    args[0] = { ...args[0], mode: "open" };
    const root = call();
    addShadow(root);
    return root;
  });
  window.MutationObserver = new Proxy(MutationObserver, {
    construct(target, [callback]: [MutationCallback], derived) {
      const quiet: MutationCallback = (records, self) =>
        void (page.phase !== "stopped" && callback.call(self, records, self));
      return Reflect.construct(target, [quiet], derived) as MutationObserver;
    },
  });
  wrap(CustomElementRegistry.prototype, "define", (call, _, [, type]) => {
    for (const name of ["connectedCallback", "disconnectedCallback", "attributeChangedCallback"]) {
      try {
        wrap(type.prototype as Record<string, () => unknown>, name, (react) =>
          page.phase === "stopped" ? undefined : react(),
        );
      } catch {
        // A frozen class keeps its reactions.
      }
    }
    call();
  });
}
