// Lists, checkboxes and `details` that scripts use to show things, or to go to another page.

import { create, force, hasContent, holds, select, tidy } from "../dom";
import { guards } from "../world/guards";
import { listened } from "../world/listeners";
import { edit, overdue } from "../world/page";
import { isThemeSwitch, kindOf } from "./controls";
import { alter } from "./press";
import { withholding, type Area, type Probe } from "./probe";
import type { Sight } from "./sight";
import { isNear, isPopUp, type View } from "./views";

type Field = HTMLSelectElement | HTMLInputElement;

const mostOptions = 30;
const mostFailures = 3;
const mostDetails = 50;

export const hasFieldScripts = (): boolean => listened.change || select("[onchange]").length > 0;

const looksLikeAddress = (value: string): boolean =>
  /^(https?:\/\/|\.{0,2}\/|\?\w+=)\S*$|^[^\s:]+\.(s?html?|php|aspx?|jsp)([?#]\S*)?$/i.test(value);
const destinationsOf = (menu: HTMLSelectElement): HTMLOptionElement[] =>
  [...menu.options].filter((option) => looksLikeAddress(option.value));

function jumps(menu: HTMLSelectElement): boolean {
  const { length } = destinationsOf(menu);
  return (
    length > 0 &&
    length >= menu.options.length * 0.6 &&
    !menu.multiple &&
    (listened.change || menu.hasAttribute("onchange"))
  );
}

/** The fields that have something hidden near them. */
function findFields(roots: HTMLElement[], sight: Sight): Field[] {
  const fields = select<Field>("select:not([multiple]),input:is([type=checkbox],[type=radio]):not(:checked)").filter(
    (field) => {
      if (field.disabled || !(listened.change || listened.pressed.has(field) || field.matches("[onchange],[onclick]")))
        return false;
      return (
        sight.shows(field) &&
        roots.some((root) => holds(root, field)) &&
        (field instanceof HTMLInputElement || (field.options.length <= mostOptions && !jumps(field)))
      );
    },
  );
  const hidden = fields.length ? [...sight.hidden].filter(hasContent) : [];
  return fields.filter((field) => hidden.some((block) => isNear(field, block, 3)));
}

/** Makes a choice, and returns what takes it back. */
export function choose(field: Field, choice: HTMLElement): () => void {
  if (field instanceof HTMLInputElement) {
    const before =
      field.type === "radio"
        ? select<HTMLInputElement>("input:checked").find(
            (other) => other.name === field.name && other.form === field.form,
          )
        : field;
    field.click();
    return () => (before ? before.click() : void (field.checked = false));
  }
  const pick = (index: number): void => {
    field.selectedIndex = index;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  };
  const before = field.selectedIndex;
  pick((choice as HTMLOptionElement).index);
  return () => pick(before);
}

/** Tries each choice of a list, a checkbox or a radio button. Nothing is sent meanwhile, since a choice may be saved at once. */
async function tryField(probe: Probe, field: Field, area: Area): Promise<boolean> {
  const choices =
    field instanceof HTMLSelectElement
      ? [...field.options].filter((option) => !option.selected && !option.disabled)
      : [field];
  let worked = false;
  for (const [i, choice] of choices.entries()) {
    if (overdue() || (i >= mostFailures && !worked)) break;
    let undo = (): void => {};
    const seen = await probe.observe(() => alter(() => (undo = choose(field, choice))), field);
    const roots = seen.revealed.filter((root) => hasContent(root) && !holds(root, field) && !isPopUp(root));
    if (roots.length && !guards.departure) {
      const view: View = {
        control: choice,
        hovers: false,
        isField: true,
        panels: [],
        hides: seen.concealed,
        looks: [],
      };
      probe.found.plans.push({ views: [view], resolve: area.resolve });
      await probe.record(view, { control: field, roots, swapped: [], onPhone: probe.onPhone }, area);
      worked = true;
    }
    await probe.observe(() => alter(undo), field);
  }
  return worked;
}

export async function tryFields(probe: Probe, area: Area): Promise<void> {
  for (const field of findFields(area.roots, probe.sight)) {
    const kind = `field ${kindOf(field)}`;
    if (overdue() || !probe.isFree(field) || isThemeSwitch(field) || probe.failures.of(kind) >= mostFailures) continue;
    probe.tried.add(field);
    probe.failures.note(kind, await withholding(true, () => tryField(probe, field, area)));
  }
}

/** Lists whose options are the addresses of other pages. */
export const findJumpMenus = (): HTMLSelectElement[] =>
  select<HTMLSelectElement>("select").filter(
    (menu) => jumps(menu) && menu.checkVisibility() && !menu.closest("summary"),
  );

/** The list keeps its looks, and a click on it opens a list of links. */
export function addJumpLinks(
  menu: HTMLSelectElement,
  addresses = new Map(destinationsOf(menu).map((option) => [option, option.value])),
): void {
  const fold = create("details", { style: "all:revert;display:inline-block;position:relative" });
  const summary = create("summary", { style: "all:revert;display:block;cursor:pointer" });
  const list = create("div", {
    style:
      "all:revert;position:absolute;z-index:1000;max-height:60vh;overflow:auto;background:Canvas;border:1px solid GrayText;text-align:start",
  });
  for (const [option, href] of addresses) {
    list.appendChild(
      create("a", { href, style: "all:revert;display:block;padding:.2em .6em;white-space:nowrap" }),
    ).textContent = tidy(option.label);
  }
  menu.replaceWith(fold);
  summary.append(menu);
  fold.append(summary, list);
  menu.tabIndex = -1;
  force(menu, { "pointer-events": "none" });
}

/** Opens each `details` that has next to nothing in it yet, so that a script can fill it. */
export async function fillDetails(): Promise<void> {
  const waits = (fold: HTMLElement) =>
    tidy(fold.textContent).length - tidy(fold.querySelector("summary")?.textContent).length < 20;
  const folds = select<HTMLDetailsElement>(listened.toggle ? "details:not([open])" : "details[ontoggle]:not([open])")
    .filter(waits)
    .slice(0, mostDetails);
  for (const fold of folds) {
    if (overdue()) return;
    const before = fold.innerHTML;
    await alter(() => {
      fold.open = true;
      fold.dispatchEvent(new Event("toggle"));
    });
    // It is closed only once the page has stopped, or the script might empty it again.
    edit(() => (fold.open = false));
    if (fold.innerHTML === before) return;
  }
}
