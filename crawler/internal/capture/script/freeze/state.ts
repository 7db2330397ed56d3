// State that lives in properties, written into the markup.

import { childrenOf, select } from "../dom";
import { shadowRoots } from "../world/changes";
import { page } from "../world/page";
import { animations } from "../world/paint";

function set(element: Element, name: string, value: string | boolean): void {
  const wanted = value === false ? null : value === true ? "" : value;
  if (typeof value === "boolean" ? element.hasAttribute(name) === value : element.getAttribute(name) === wanted) return;
  if (wanted === null) element.removeAttribute(name);
  else element.setAttribute(name, wanted);
  page.reworked = true;
}

const isSecret = (input: HTMLInputElement): boolean =>
  input.type === "password" ||
  /password|one-time-code|cc-/.test(input.autocomplete) ||
  /passw|pwd/i.test(`${input.name} ${input.id}`);

function freezeInput(input: HTMLInputElement): void {
  if (input.type === "checkbox" || input.type === "radio") set(input, "checked", input.checked);
  else if (/^(submit|button|reset|image|file)$/.test(input.type)) return;
  else if (isSecret(input)) input.removeAttribute("value");
  else if (input.value !== input.defaultValue) set(input, "value", input.value);
}

export function freezeForms(): void {
  for (const field of select("input,textarea,select")) {
    if (field instanceof HTMLInputElement) freezeInput(field);
    if (field instanceof HTMLTextAreaElement && field.value !== field.defaultValue.replace(/\r\n?/g, "\n")) {
      field.textContent = field.value;
      page.reworked = true;
    }
    if (field instanceof HTMLSelectElement) {
      const options = [...field.options].map((option) => ({ option, selected: option.selected }));
      const isDefault =
        !field.multiple && field.selectedIndex <= 0 && options.every(({ option }) => !option.defaultSelected);
      if (!isDefault) for (const { option, selected } of options) set(option, "selected", selected);
    }
  }
}

/** Keeps where a script's animations came to rest. Those of CSS run again by themselves. */
export function freezeAnimations(): void {
  for (const animation of animations()) {
    if (animation instanceof CSSAnimation || animation instanceof CSSTransition || animation.playState !== "finished")
      continue;
    const effect = animation.effect as KeyframeEffect | null;
    if (!effect?.target?.checkVisibility() || effect.pseudoElement) continue;
    animation.commitStyles();
    page.reworked = true;
  }
}

/** Markup can assign slots only by name. */
export function freezeSlots(): void {
  for (const root of shadowRoots()) {
    if (root.slotAssignment !== "manual") continue;
    for (const child of childrenOf(root.host)) child.slot = "sitekeep-none";
    root.querySelectorAll("slot").forEach((slot, i) => {
      const assigned = slot.assignedNodes();
      slot.name = assigned.some((node) => node instanceof Text) ? "" : `sitekeep-${i}`;
      for (const node of assigned) if (node instanceof Element) node.slot = slot.name;
    });
  }
}
