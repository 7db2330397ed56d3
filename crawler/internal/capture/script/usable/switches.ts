// Builds recorded views into the stopped page: each control gets a hidden checkbox or radio button, and :has()
// shows its panels. A browser without :has() shows every panel.

import {
  childrenOf,
  commonAncestor,
  force,
  hasContent,
  isElement,
  labelOf,
  lineage,
  textOf,
  tidy,
  type Styles,
} from "../dom";
import { finishAnimations } from "../world/paint";
import { isLink } from "./controls";
import { addClosers, fitDialog, stackPanes } from "./dialogs";
import { computed, isClear, type Look, type Panel, type Plan, type Resolve, type View } from "./views";
import {
  addRule,
  anchorBelow,
  cover,
  disarm,
  expose,
  mark,
  markPanel,
  markSwitch,
  newName,
  scopeOf,
  stateInput,
  surfacesOf,
} from "./wiring";

/** The outermost element that holds nothing but these controls, such as the heading around a button. */
function blockOf(controls: HTMLElement[]): HTMLElement | undefined {
  const common = commonAncestor(controls);
  const text = common && textOf(common);
  return (
    common &&
    (lineage(common, 3).findLast(
      (above) => above !== document.body && !above.matches("li,td,section,article") && textOf(above) === text,
    ) ??
      common)
  );
}

function place(panel: Panel, control: HTMLElement, controls: HTMLElement[], resolve: Resolve): void {
  const original = resolve(panel.original);
  const parent = panel.parent && resolve(panel.parent);
  if (panel.popsUp) {
    (control.closest("a,button") ?? control).after(panel.copy);
  } else if (original.isConnected) {
    original.after(panel.copy);
  } else if (parent?.isConnected) {
    const earlier = panel.earlier.map(resolve).find((node) => node.parentNode === parent);
    let next = earlier ? earlier.nextSibling : parent.firstChild;
    while (isElement(next) && next.hasAttribute("data-sitekeep-panel")) next = next.nextSibling;
    parent.insertBefore(panel.copy, next);
  } else {
    blockOf(controls)?.after(panel.copy);
  }
  expose(panel.copy);
}

/** What must be forced for an element to look as it did. Heights are let go, since they were for one width only. */
function differences({ element, pseudo, styles }: Look): Styles {
  const now = computed(element, Object.keys(styles), pseudo);
  const changed = Object.fromEntries(Object.entries(styles).filter(([name, value]) => value && value !== now[name]));
  if (/px/.test(changed.height ?? "")) changed.height = "auto";
  if (/px/.test(changed["max-height"] ?? "")) changed["max-height"] = "none";
  return changed;
}

/** `display` goes in a rule, since no switch could hide an element that had it forced inline. */
function lookOpen(element: HTMLElement, { display, ...styles }: Styles): void {
  force(element, styles);
  if (display) addRule(element, mark(element).repeat(3), { display });
}

function hangBelow(panel: HTMLElement, control: HTMLElement): void {
  const clear = isClear(getComputedStyle(panel).backgroundColor) && !panel.querySelector(":scope > :only-child");
  force(panel, {
    inset: "auto",
    margin: "0",
    transform: "none",
    "z-index": "1000",
    height: "auto",
    "max-height": "70vh",
    "max-width": "min(90vw, 50rem)",
    "overflow-y": "auto",
  });
  panel.style.setProperty("position", "absolute");
  if (clear) force(panel, { "background-color": "Canvas" });
  const from = panel.getBoundingClientRect();
  const to = control.getBoundingClientRect();
  const left = Math.max(0, Math.min(to.left, innerWidth - from.width - 8));
  panel.style.setProperty("translate", `${Math.round(left - from.left)}px ${Math.round(to.bottom - from.top)}px`);
  anchorBelow(panel, control);
}

interface Built {
  view: View;
  control: HTMLElement;
  alsoBy: HTMLElement[];
  hides: HTMLElement[];
  looks: Look[];
}

/** Gives a control its input, and returns a selector for that input while it is on. */
function arm(
  control: HTMLElement,
  group: string,
  state: { checked?: boolean; closes?: boolean; isDialog?: boolean; panels?: HTMLElement[] },
  alsoBy: HTMLElement[] = [],
): string {
  const label = labelOf(control);
  const holder = disarm(control);
  // A table's row can hold nothing but cells, so each is a surface.
  const cells =
    control.localName === "tr"
      ? childrenOf(control)
          .slice(1)
          .filter((cell) => !cell.querySelector("a[href]"))
      : [];
  const surfaces = [holder, ...cells, ...alsoBy.map(disarm)].flatMap(surfacesOf);
  const input = stateInput(group ? "radio" : "checkbox", group, label, state.isDialog);
  input.defaultChecked = !!state.checked;
  holder.append(input);
  cover(surfaces, { for: input.id });
  for (const panel of state.panels ?? []) markSwitch(panel, input);
  if (state.isDialog) addClosers(state.panels ?? [], input.id);
  const inside = mark(holder);
  if (state.closes) {
    // A radio button cannot be turned off, so while it is on, the same spot chooses another.
    const off = stateInput("radio", group, `${label} ×`);
    holder.append(off);
    addRule(holder, `${inside}:not(:has(>#${input.id}:checked)) ${mark(...cover(surfaces, { for: off.id }))}`, {
      display: "none",
    });
  }
  return `#${input.id}:checked`;
}

function wire({ view, control, alsoBy, hides, looks }: Built, group: string, isMenu: boolean, onPhone: boolean): void {
  const panels = view.panels.map(({ copy }) => copy);
  const sameRoot = (element: Element) => element.getRootNode() === control.getRootNode();
  const styled = looks.filter(({ element }) => sameRoot(element));
  const scope = scopeOf([control, ...panels, ...hides, ...styled.map(({ element }) => element)]);
  if (!scope) {
    // No switch can reach them, so they are simply shown, where they cannot cover the page.
    if (view.isDialog)
      for (const copy of panels)
        force(copy, onPhone || !hasContent(copy) ? { display: "none" } : { position: "static", height: "auto" });
    for (const { copy, floats } of view.panels) if (floats) force(copy, { position: "static", translate: "none" });
    for (const { element, pseudo, styles } of looks) if (!pseudo && "max-height" in styles) force(element, styles);
    return;
  }
  const shown = mark(...panels);
  const triggers = view.hovers ? [`${mark(control)}:hover`, `${shown}:hover`, `${shown}:focus-within`] : [];
  if (view.isField) triggers.push(`${mark(control)}:checked`);
  else if (view.hovers && isLink(control)) triggers.push(`${mark(control)}:focus-within`);
  else triggers.push(arm(control, group, { closes: isMenu, isDialog: view.isDialog, panels }, alsoBy));
  const within = mark(scope);
  const on = `${within}:has(${triggers.join()})`;
  // A link to something inside a panel shows that panel.
  const unlinked = view.isDialog || onPhone ? "" : ":not(:has(:target))";
  if (panels.length) addRule(scope, `${within}:not(:has(${triggers.join()})) ${shown}${unlinked}`, { display: "none" });
  if (!unlinked) addRule(scope, shown.repeat(4), { display: "none" }, "@supports not selector(:has(a))");
  if (hides.length) addRule(scope, `${on} ${mark(...hides)}`, { display: "none" });
  for (const { element, pseudo, styles } of styled) addRule(scope, `${on} ${mark(element)}${pseudo}`, styles);
}

/** An original that has text which its open form lacks stays in the page, hidden as it was. */
function holdsAllOf(copy: HTMLElement, original: HTMLElement): boolean {
  const texts = (root: Node) => {
    const found: string[] = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode())
      if (!walker.currentNode.parentElement?.matches("script")) found.push(tidy(walker.currentNode.nodeValue));
    return found.filter(Boolean);
  };
  const kept = new Set(texts(copy));
  return texts(original).every((text) => kept.has(text));
}

export function buildSwitches(plans: Plan[], onPhone: boolean): void {
  const replaced = new Set<HTMLElement>();
  const sets = plans.map(({ views, resolve }) => {
    const controls = views.map(({ control }) => resolve(control));
    return views.flatMap((view): Built[] => {
      const control = resolve(view.control);
      if (!control.isConnected) return [];
      const swapped = view.panels.filter(({ replaces }) => replaces).map(({ original }) => original);
      const hides = [...view.hides, ...swapped].map(resolve).filter((element) => element.isConnected);
      for (const panel of view.panels) {
        const original = resolve(panel.original);
        // A wide window shows the original of a phone's menu.
        const isPhoneMenu = onPhone && original === panel.original;
        if (original.isConnected && !panel.replaces && !isPhoneMenu && holdsAllOf(panel.copy, original))
          replaced.add(original);
        place(panel, control, controls, resolve);
        markPanel(panel.copy, onPhone ? "phone" : view.isDialog ? "dialog" : "");
      }
      return [
        {
          view,
          control,
          alsoBy: (view.alsoBy ?? []).map(resolve),
          hides,
          looks: view.looks.map((look) => ({ ...look, element: resolve(look.element) })),
        },
      ];
    });
  });
  for (const original of replaced) original.remove();

  // Everything is measured before anything is forced, so that styles are worked out once.
  finishAnimations();
  const all = sets.flat();
  const measure = (looks: Look[]) =>
    looks
      .filter(({ element }) => element.isConnected)
      .map((look) => ({ ...look, styles: differences(look) }))
      .filter(({ styles }) => Object.keys(styles).length > 0);
  const inPanels = measure(all.flatMap(({ view }) => view.panels.flatMap(({ looks }) => looks)));
  for (const built of all) built.looks = measure(built.looks);
  for (const { element, styles } of inPanels) lookOpen(element, styles);
  for (const { view, control } of all) {
    for (const { copy, popsUp, floats } of view.panels) {
      if (onPhone) stackPanes(copy);
      if (view.isDialog) fitDialog(copy);
      else if (popsUp) hangBelow(copy, control);
      else if (!floats && /px/.test(copy.style.height + copy.style.maxHeight) && copy.style.overflow !== "auto")
        force(copy, { height: "auto", "max-height": "none" });
    }
  }

  const menus = new Map<Element | null, string>();
  for (const [i, set] of sets.entries()) {
    const plan = plans[i];
    const [first] = set;
    if (!plan || !first) continue;
    const isTabs = !!plan.chosen || plan.views.length > 1;
    const isMenu = !isTabs && first.view.panels.some(({ floats }) => floats);
    // Of the menus at one level, only one is open at a time.
    const level = first.control.closest("[data-sitekeep-panel]");
    if (isMenu && !menus.has(level)) menus.set(level, newName());
    const group = isTabs ? newName() : isMenu ? (menus.get(level) ?? "") : "";
    const chosen = plan.chosen && plan.resolve(plan.chosen);
    if (chosen?.isConnected && !first.view.hovers) arm(chosen, group, { checked: true });
    for (const built of set) wire(built, group, isMenu, onPhone);
  }
}
