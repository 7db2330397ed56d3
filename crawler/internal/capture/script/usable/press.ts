// Presses and points at controls as a mouse would, once nothing but GET can leave the page.

import { labelOf, lineage, namesOf, textOf } from "../dom";
import { recipe, withAnyAttribute } from "../recipe";
import { restoreAddress } from "../steps/load";
import { guards } from "../world/guards";
import { allowOnly } from "../world/host";
import { page, warn } from "../world/page";
import { afterClick, waitForQuiet } from "../world/quiet";
import { work } from "../world/work";
import { soundsHarmful, withoutMildWords } from "./words";

const { MouseEvent, PointerEvent, KeyboardEvent, FocusEvent } = window;

/** A label this long is a question or a heading, which may well mention deleting. */
const longestCommand = 30;

const barred = [
  ":disabled,[aria-disabled=true],[type=reset],[download]",
  withAnyAttribute(recipe.scripted.marks),
  ...recipe.scripted.methods.map((name) => `[${name}]:not([${name}=get i])`),
].join();
const commands = "a,button,input,[role=button],[role=menuitem],[class*=btn],[class*=button]";

/** Whether a control is written as a heading or a tab, whose words name a subject ("Where to buy") rather than an action. */
export function isHeading(control: HTMLElement): boolean {
  const label = labelOf(control);
  const isPhrase = label.split(" ").length > 2 || /\p{Script=Han}{5}/u.test(label);
  if (control.matches(barred) || soundsHarmful(namesOf(control))) return false;
  const isDire = soundsHarmful(withoutMildWords(label));
  if (isDire && !isPhrase) return false;
  const heading = control.closest("h2,h3,h4,h5,h6,dt");
  if (heading && textOf(heading, 300).length <= textOf(control, 300).length + 2) return true;
  if (
    control.matches(
      "[aria-controls][aria-expanded],:is([data-toggle],[data-bs-toggle]):is([href^='#'],[data-target],[data-bs-target])",
    )
  )
    return true;
  return !isDire && !control.closest(commands) && !control.querySelector(commands);
}

export function isSafeToPress(control: HTMLElement): boolean {
  if (control.matches(barred)) return false;
  const label = labelOf(control);
  const isTopic =
    /[?？]\W*$/.test(label) ||
    label.length > longestCommand ||
    control.matches("[role=tab],:is(h2,h3,h4,dt) > [aria-expanded]");
  const names = `${namesOf(control)} ${control.getAttribute("aria-label") ?? ""} ${control.getAttribute("href")?.replace(/^#.*/, "") ?? ""}`;
  return isTopic || !(soundsHarmful(label) || soundsHarmful(names));
}

export const submits = (control: Element): boolean =>
  control.matches("[type=submit],[type=image],[formaction]") && !!(control as HTMLButtonElement).form;

export const warnHeldBack = (control: Element): void => warn("held_back", "label", labelOf(control).slice(0, 60));

function send(target: Element, types: string[], bubbles = true): void {
  const box = target.getBoundingClientRect();
  for (const type of types) {
    const init = {
      bubbles,
      cancelable: true,
      composed: true,
      view: window,
      clientX: box.left + box.width / 2,
      clientY: box.top + box.height / 2,
      detail: /click|mousedown|mouseup/.test(type) ? 1 : 0,
      buttons: type.endsWith("down") ? 1 : 0,
    };
    const pointer = { pointerType: "mouse", isPrimary: true, pointerId: 1, width: 2, height: 2 };
    target.dispatchEvent(
      type.startsWith("mouse") ? new MouseEvent(type, init) : new PointerEvent(type, { ...init, ...pointer }),
    );
  }
}

/** A mouse meets the innermost element, and a listener may be on any above that. */
function innermost(control: Element): Element {
  const text = textOf(control, 300);
  let target = control;
  if (!text) return control.querySelector("img") ?? control;
  for (let child = target.firstElementChild; child;) {
    if (textOf(child, 300) === text) child = (target = child).firstElementChild;
    else child = child.nextElementSibling;
  }
  return target;
}

async function act(gesture: () => void): Promise<void> {
  await allowOnly(work.withholdsAll ? "static" : "get");
  page.phase = "clicking";
  work.heldBack = guards.departure = undefined;
  gesture();
  await waitForQuiet(afterClick);
  restoreAddress();
}

export const press = (control: Element): Promise<void> =>
  act(() => send(innermost(control), ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]));

/** Changes a field or opens a `details`, as a visitor would. */
export const alter = (change: () => void): Promise<void> => act(change);

function cross(control: Element, over: string, enter: string): void {
  const target = innermost(control);
  send(target, [`pointer${over}`, `mouse${over}`]);
  for (const element of lineage(target, 5)) send(element, [`pointer${enter}`, `mouse${enter}`], false);
}

export const pointAt = (control: Element): Promise<void> =>
  act(() => (cross(control, "over", "enter"), send(control, ["pointermove", "mousemove"])));

export const pointAway = (control: Element): Promise<void> => act(() => cross(control, "out", "leave"));

/** A window that lacks the focus sends no event for it. */
function moveFocus(control: Element, method: "focus" | "blur", bubbling: string): void {
  if (!(control instanceof HTMLElement) || control.tabIndex < 0) return;
  control[method]({ preventScroll: true });
  control.dispatchEvent(new FocusEvent(method, { composed: true }));
  control.dispatchEvent(new FocusEvent(bubbling, { bubbles: true, composed: true }));
}

export const pointAndFocus = (control: Element): Promise<void> =>
  act(() => {
    cross(control, "over", "enter");
    send(control, ["pointermove", "mousemove"]);
    moveFocus(control, "focus", "focusin");
  });

export const pointAwayAndBlur = (control: Element): Promise<void> =>
  act(() => (cross(control, "out", "leave"), moveFocus(control, "blur", "focusout")));

export const pressEscape = (inside: Element): Promise<void> =>
  act(() => {
    const init = { key: "Escape", code: "Escape", keyCode: 27, bubbles: true, composed: true, cancelable: true };
    for (const type of ["keydown", "keyup"]) inside.dispatchEvent(new KeyboardEvent(type, init));
    inside.closest<HTMLDialogElement>("dialog:modal")?.close();
  });
