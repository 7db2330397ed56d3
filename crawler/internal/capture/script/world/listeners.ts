// Notes what the page listens for, which tells what is worth scrolling and what can be pressed.

import { wrap, wrapSetter } from "./patch";

export const listened = {
  scroll: false,
  /** Anything that a pointer does, anywhere. */
  pointer: false,
  pressed: new Set<Element>(),
  hovered: new Set<Element>(),
  wheeled: new Set<Element>(),
  /** Whether a field's changing, or the opening of a `details`, is heard anywhere. */
  change: false,
  toggle: false,
};

function note(target: EventTarget | undefined, type: string): void {
  const set = /^(click|mousedown|pointerdown|mouseup)$/.test(type)
    ? listened.pressed
    : /^(mouse|pointer)(over|enter)$/.test(type)
      ? listened.hovered
      : undefined;
  // A plain link within the page sets off what listens for "hashchange".
  if (set || type === "hashchange") listened.pointer = true;
  if (/^(mouse)?wheel$/.test(type)) listened.wheeled.add(target instanceof Element ? target : document.documentElement);
  if (set && target instanceof Element) set.add(target);
  if (type === "change" || type === "toggle") listened[type] = true;
  if (/^(scroll|scrollend|wheel)$/.test(type)) listened.scroll = true;
}

export function installListeners(): void {
  wrap(EventTarget.prototype, "addEventListener", (call, target, [type]) => {
    // A page that is leaving must not run again: by then the tab belongs to the next one.
    if (type === "unload" || type === "beforeunload" || type === "pagehide") return;
    note(target, type);
    call();
  });
  for (const name of [
    "onclick",
    "onmousedown",
    "onmouseover",
    "onmouseenter",
    "onpointerenter",
    "onscroll",
    "onchange",
    "ontoggle",
  ] as const) {
    wrapSetter(HTMLElement.prototype, name, (call, element) => (note(element, name.slice(2)), call()));
  }
}
