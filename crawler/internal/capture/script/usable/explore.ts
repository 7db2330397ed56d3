// Presses each control, and records what it shows. Everything is taken back afterwards, so that the page
// starts as it first looked; the records become switches that work by HTML and CSS alone.

import {
  childrenOf,
  commonAncestor,
  floats,
  hasContent,
  holds,
  labelOf,
  lineage,
  outermost,
  select,
  textOf,
} from "../dom";
import { copyOf } from "../freeze/copy";
import { guards } from "../world/guards";
import { deliverIntersections, watchesView } from "../world/observers";
import { overdue } from "../world/page";
import { afterScroll, waitForQuiet } from "../world/quiet";
import { work } from "../world/work";
import {
  findControls,
  findTabs,
  isChosen,
  isHovered,
  isLink,
  kindOf,
  mayUnfold,
  targetsOf,
  type Control,
} from "./controls";
import { choose, findFields } from "./fields";
import type { Journal } from "./journal";
import { alter, isSafeToPress, pointAt, pointAway, press, pressEscape, warnHeldBack } from "./press";
import type { Difference, Sight } from "./sight";
import {
  isNear,
  isPopUp,
  looksOfBox,
  looksOfControl,
  looksOfMarker,
  recordPanel,
  type Plan,
  type Resolve,
  type View,
} from "./views";
import { meansNext, opens } from "./words";

const deepest = 6;
/** How often controls of one kind may do nothing before the rest are left alone. */
const mostFailures = { declared: 6, likely: 3, guess: 2 };
const mostSteps = 30;

export class Explorer {
  readonly plans: Plan[] = [];
  /** Controls that lead to another page by script, with its address. */
  readonly links: { control: HTMLElement; address: string }[] = [];
  /** Content that a "next" button brought in place of some other. */
  readonly sequels: { places: HTMLElement[]; copies: HTMLElement[] }[] = [];
  /** What lay hidden beside controls that there was no time to press. */
  readonly unreached: HTMLElement[] = [];
  private readonly tried = new Set<Element>();
  private readonly failures = new Map<string, number>();

  constructor(
    private readonly sight: Sight,
    private readonly journal: Journal,
    private readonly inCarousel: (element: HTMLElement) => boolean,
  ) {}

  async explore(roots: HTMLElement[], resolve: Resolve, depth = 0): Promise<void> {
    if (depth > deepest) return;
    const taken = (element: HTMLElement) => this.tried.has(element) || this.inCarousel(element);
    const sets = findTabs(roots, this.sight, taken);
    const tabs = sets.flat();
    const controls = findControls(
      roots,
      this.sight,
      (element) => taken(element) || tabs.some((tab) => holds(tab, element) || holds(element, tab)),
    );
    const openAtFirst = depth ? [] : select("[aria-expanded=true]:is(button,[role=button])");
    for (const element of [...tabs, ...controls.map((control) => control.element)]) this.tried.add(element);
    const each = async (list: Control[]) => {
      for (const control of list) {
        if (overdue()) {
          if ((this.failures.get(kindOfControl(control)) ?? 0) < 0) this.unreached.push(...control.blocks.map(resolve));
          continue;
        }
        // Opening one section may have closed the one that this control is in.
        if (control.element.isConnected && !this.sight.shows(control.element)) {
          for (const closed of openAtFirst) if (closed.ariaExpanded === "false") await this.observe(press, closed);
        }
        await this.trySwitch(control, resolve, depth);
      }
    };
    await each(controls.filter(({ evidence }) => evidence !== "guess"));
    for (const set of sets) if (!overdue()) await this.tryTabs(set, resolve, depth);
    for (const field of findFields(roots, this.sight))
      if (!overdue() && !this.tried.has(field)) await this.tryField(field, resolve, depth);
    // A guess may take the page to another view, above all one in a menu.
    const guesses = controls.filter(({ evidence }) => evidence === "guess");
    const inMenu = ({ element }: Control) => !!element.closest("nav,header,aside,footer,[role=navigation]");
    await each([...guesses.filter((control) => !inMenu(control)), ...guesses.filter(inMenu)]);
  }

  private async observe(gesture: (control: Element) => Promise<void>, control: Element): Promise<Difference> {
    await gesture(control);
    return this.sight.update(this.journal.news());
  }

  /** The control itself or, where the page has drawn that part anew, the one that took its place. */
  private current(control: HTMLElement): HTMLElement | undefined {
    if (control.isConnected) return control;
    const label = (element: Element) => labelOf(element).replace(/[^\p{L}\p{N}]/gu, "");
    const wanted = label(control);
    // A pager's present page is another element than its other pages.
    const same = wanted
      ? select(CSS.escape(control.localName) + (/^\d+$/.test(wanted) ? ",a" : "")).find(
          (other) => label(other) === wanted && this.sight.shows(other),
        )
      : undefined;
    if (same) this.tried.add(same);
    return same;
  }

  /** Sets aside the controls themselves, and what was only drawn again. */
  private contentOf(difference: Difference, controls: HTMLElement[]): Difference {
    const all = [...controls, ...controls.flatMap((control) => this.current(control) ?? [])];
    const apart = (roots: HTMLElement[]): HTMLElement[] =>
      roots.flatMap((root) =>
        all.includes(root) ? [] : all.some((control) => holds(root, control)) ? apart(childrenOf(root)) : [root],
      );
    const revealed = apart(difference.revealed).filter((root) => hasContent(root) && this.sight.shows(root));
    const concealed = apart(difference.concealed);
    if (controls.every((control) => control.isConnected)) return { ...difference, revealed, concealed };
    const [before, after] = [concealed, revealed].map(
      (roots) => new Set(roots.map((root) => textOf(root) || root.outerHTML)),
    );
    const differs = (others?: Set<string>) => (root: HTMLElement) => !others?.has(textOf(root) || root.outerHTML);
    return { ...difference, revealed: revealed.filter(differs(before)), concealed: concealed.filter(differs(after)) };
  }

  /** Records a view, and then explores what it showed. */
  private async record(
    view: View,
    live: HTMLElement,
    roots: HTMLElement[],
    swapped: HTMLElement[],
    resolve: Resolve,
    depth: number,
  ): Promise<void> {
    if (watchesView()) {
      deliverIntersections((target) => roots.some((root) => holds(root, target)));
      await waitForQuiet(afterScroll);
      this.sight.update(this.journal.news());
    }
    const twins = new Map<Node, Node>();
    view.panels = roots.map((root) => recordPanel(root, live, swapped.includes(root), twins));
    const wrappers = roots.filter((root) => !floats(root)).flatMap((root) => lineage(root, 3).slice(1));
    view.looks.push(
      ...[...new Set(wrappers)]
        .filter((box) => box !== document.body && box !== document.documentElement)
        .flatMap((box) => looksOfBox(box).slice(0, 1)),
    );
    if (roots.length)
      await this.explore(
        roots,
        <T extends Node>(node: T) => (twins.get(node) as T | undefined) ?? resolve(node),
        depth + 1,
      );
  }

  /** Tries each choice of a list, a checkbox or a radio button. Nothing is sent meanwhile, since a choice may be saved at once. */
  private async tryField(field: HTMLSelectElement | HTMLInputElement, resolve: Resolve, depth: number): Promise<void> {
    this.tried.add(field);
    const kind = `field ${kindOf(field)}`;
    if ((this.failures.get(kind) ?? 0) >= mostFailures.likely) return;
    const choices =
      field instanceof HTMLSelectElement
        ? [...field.options].filter((option) => !option.selected && !option.disabled)
        : [field];
    let worked = false;
    for (const [i, choice] of choices.entries()) {
      if (overdue() || (i >= mostFailures.likely && !worked)) break;
      work.withholdsAll = guards.keepsAddress = true;
      let undo = (): void => {};
      const seen = await this.observe(() => alter(() => (undo = choose(field, choice))), field);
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
        this.plans.push({ views: [view], resolve });
        await this.record(view, field, roots, [], resolve, depth);
        worked = true;
      }
      work.withholdsAll = guards.keepsAddress = true;
      await this.observe(() => alter(undo), field);
    }
    work.withholdsAll = guards.keepsAddress = false;
    this.failures.set(kind, worked ? -10 : (this.failures.get(kind) ?? 0) + 1);
  }

  private async trySwitch(control: Control, resolve: Resolve, depth: number): Promise<void> {
    const { element, evidence } = control;
    const kind = kindOfControl(control);
    const live = this.current(element);
    if (!live || !this.sight.shows(live) || (this.failures.get(kind) ?? 0) >= mostFailures[evidence]) return;
    work.withholdsAll = guards.keepsAddress = evidence === "guess" || !isSafeToPress(element);
    const worked = await this.openSwitch(element, live, evidence, resolve, depth);
    work.withholdsAll = guards.keepsAddress = false;
    this.failures.set(kind, worked ? -10 : (this.failures.get(kind) ?? 0) + 1);
  }

  private async openSwitch(
    control: HTMLElement,
    live: HTMLElement,
    evidence: Control["evidence"],
    resolve: Resolve,
    depth: number,
  ): Promise<boolean> {
    const length = new Map(
      lineage(live, 3)
        .flatMap((above) => [above, ...childrenOf(above).slice(0, 12)])
        .map((near) => [near, textOf(near).length]),
    );
    const before = JSON.stringify(looksOfControl(live).map(({ styles }) => styles));
    const hovers = evidence !== "guess" && (isHovered(live) || live.hasAttribute("aria-haspopup"));
    let seen = hovers ? this.contentOf(await this.observe(pointAt, live), [control]) : undefined;
    const byHover = !!seen?.revealed.some((root) => root.matches("a[href]") || root.querySelector("a[href]"));
    if (!seen || !byHover) {
      if (
        isLink(live) &&
        !(evidence === "guess" && mayUnfold(live, this.sight)) &&
        !live.matches("[role=button],[data-toggle],[data-bs-toggle],[aria-haspopup]")
      )
        return false;
      const early = seen?.revealed ?? [];
      seen = this.contentOf(await this.observe(press, live), [control]);
      seen.revealed = outermost([
        ...early.filter((root) => this.sight.shows(root) && !root.matches("[role=tooltip]")),
        ...seen.revealed,
      ]);
    }
    if (guards.departure) {
      if (!isLink(control)) this.links.push({ control: resolve(control), address: guards.departure.address });
      return evidence !== "guess" || !isLink(control);
    }
    live = this.current(control) ?? live;
    const targets = targetsOf(control);
    const belongs = (root: HTMLElement) =>
      targets.some((target) => holds(target, root) || holds(root, target)) ||
      isPopUp(root) ||
      !live.isConnected ||
      isNear(live, root, 6);
    const grew = (root: HTMLElement) =>
      lineage(root, 3).some((above) => textOf(above).length > (length.get(above) ?? Infinity) + 15);
    const swapped = seen.rewritten.filter((root) => !holds(live, root) && grew(root));
    const isNotice = (root: HTMLElement) =>
      root.matches("[role=alert],[role=status],[role=tooltip]") ||
      (isPopUp(root) &&
        !!root.querySelector("input:not([type=checkbox],[type=radio]),textarea") &&
        root.querySelectorAll("a[href]").length < 5);
    const roots = nearest(
      live,
      outermost([...seen.revealed.filter((root) => belongs(root) && !isNotice(root)), ...swapped]),
      targets,
    );
    const unclipped = seen.unclipped.filter((box) => !live.isConnected || belongs(box));
    const unblurs =
      (before.includes("blur(") || /spoiler/i.test(control.getAttribute("class") ?? "")) &&
      before !== JSON.stringify(looksOfControl(live).map(({ styles }) => styles));
    const works = roots.length > 0 || unclipped.length > 0 || unblurs;
    if (work.heldBack && evidence !== "guess" && (!works || work.heldBack === location.host)) warnHeldBack(control);
    if (
      meansNext(labelOf(control)) &&
      !control.hasAttribute("aria-expanded") &&
      (seen.concealed.length || seen.rewritten.length)
    )
      return this.followSequels(control, seen, resolve);
    if (!works) {
      const last = this.plans.at(-1)?.views[0];
      const closesLast =
        last?.panels.some(({ original }) => seen.concealed.includes(original)) && isNear(control, last.control, 2);
      if (last && closesLast) (last.twins ??= []).push(control);
      if (seen.concealed.some(hasContent) || seen.revealed.length) await this.close(live, seen.revealed);
      return !!closesLast;
    }
    const full = roots.map((root) => textOf(root)).join(" ");
    const isCutVersion = (gone: HTMLElement) =>
      hasContent(gone)
        ? full.includes(
            textOf(gone)
              .replace(/[\s.…]+$/, "")
              .slice(0, 40),
          ) && !!textOf(gone)
        : isNear(live, gone, 3);
    const hides = [
      ...seen.concealed.filter(
        (gone) => isCutVersion(gone) || (gone.matches("a,button,span") && textOf(gone).length < 5),
      ),
      ...(unclipped.length && !this.sight.shows(live) ? [control] : []),
    ];
    const view: View = {
      control,
      hovers: byHover,
      panels: [],
      hides,
      looks: [...(control.isConnected ? looksOfControl(control) : []), ...unclipped.flatMap(looksOfBox)],
    };
    this.plans.push({ views: [view], resolve });
    const popsUp = roots.some(isPopUp);
    work.withholdsAll = guards.keepsAddress = false;
    await this.record(view, live, roots, swapped, resolve, depth);
    if (byHover) await this.observe(pointAway, live);
    else if (popsUp) await this.close(live, roots);
    return true;
  }

  private async close(control: HTMLElement, roots: HTMLElement[]): Promise<void> {
    const [root] = roots;
    if (root && isPopUp(root)) await this.observe(pressEscape, root.querySelector("[role=menu],[role=dialog]") ?? root);
    if (!root || this.sight.shows(root)) await this.observe(press, control);
  }

  /** Presses "next" until it brings nothing new, for a gallery or a table that holds one part at a time. */
  private async followSequels(control: HTMLElement, first: Difference, resolve: Resolve): Promise<boolean> {
    const part = ({ revealed, rewritten }: Difference) => {
      const live = this.current(control);
      const changed = [...revealed, ...rewritten].filter(
        (root) =>
          live && !holds(root, live) && !holds(live, root) && /\p{L}|<img/u.test(textOf(root) || root.outerHTML),
      );
      const whole = commonAncestor(changed);
      return whole && live && !holds(whole, live) ? [whole] : outermost(changed);
    };
    const after = first.concealed.filter(hasContent).at(-1);
    const start = part(first).at(-1);
    const copies: HTMLElement[] = [];
    const known = new Set<string>();
    for (let seen = first, step = 0; step < mostSteps && !overdue() && !guards.departure; step++) {
      const roots = part(seen);
      const key = roots.map(contentKey).join();
      const live = this.current(control);
      if (!roots.length || known.has(key) || !live) break;
      known.add(key);
      copies.push(...roots.map((root) => copyOf(root)));
      seen = this.contentOf(await this.observe(press, live), [control]);
    }
    // Which of these is in the page as it first was shows only once the changes are taken back.
    const places = [start, after, ...lineage(control, 3)].flatMap((place) => (place ? resolve(place) : []));
    if (copies.length) this.sequels.push({ places, copies });
    return copies.length > 0;
  }

  private async tryTabs(tabs: HTMLElement[], resolve: Resolve, depth: number): Promise<void> {
    const plan: Plan = { views: [], chosen: tabs.find(isChosen), resolve };
    const strip = commonAncestor(tabs);
    const extra = new Set<HTMLElement>();
    const gone = new Set<HTMLElement>();
    const swapped = new Set<HTMLElement>();
    const markers = new Set<HTMLElement>();
    let region: HTMLElement | undefined;
    this.plans.push(plan);
    for (const tab of tabs) {
      const live = this.current(tab);
      if (tab === plan.chosen || !live || overdue()) continue;
      const hovers = isLink(live) && !live.matches("[role=tab],[data-toggle],[data-bs-toggle]");
      work.withholdsAll = !isSafeToPress(tab);
      let seen = this.contentOf(await this.observe(hovers ? pointAt : press, live), tabs);
      if (!hovers && !seen.revealed.length && !seen.rewritten.length && isHovered(live.querySelector("img") ?? live))
        seen = this.contentOf(await this.observe(pointAt, live), tabs);
      work.withholdsAll = false;
      if (guards.departure && (guards.departure.leaves || isLink(tab) || !seen.revealed.length)) {
        if (!isLink(tab)) this.links.push({ control: resolve(tab), address: guards.departure.address });
        if (guards.departure.leaves) continue;
        break;
      }
      const rewritten = seen.rewritten.filter(
        (root) => !tabs.some((other) => holds(root, other) || holds(other, root)),
      );
      const fresh = [...seen.revealed, ...rewritten];
      if (work.heldBack && (!fresh.length || work.heldBack === location.host)) warnHeldBack(tab);
      // Tabs elsewhere on the page may follow these.
      region ??= fresh.length
        ? lineage(this.current(tab) ?? live).find((above) => fresh.some((root) => holds(above, root)))
        : undefined;
      const ours = (root: HTMLElement) => !region?.isConnected || !root.isConnected || holds(region, root);
      for (const root of seen.concealed.filter(ours)) if (!extra.delete(root)) gone.add(root);
      for (const root of seen.revealed.filter(ours)) if (!gone.delete(root)) extra.add(root);
      for (const root of rewritten.filter(ours)) if (![...extra].some((shown) => holds(shown, root))) swapped.add(root);
      for (const marker of seen.restyled)
        if (floats(marker) && !hasContent(marker) && strip && isNear(strip, marker, 1)) markers.add(marker);
      const roots = outermost([...extra, ...swapped].filter((root) => this.sight.shows(root)));
      if (!roots.length && !gone.size) continue;
      const marked = tabs.filter(
        (other) => other.isConnected && (other === tab || other === plan.chosen || (!plan.chosen && tabs.length < 12)),
      );
      const view: View = {
        control: tab,
        hovers,
        panels: [],
        hides: [...gone],
        looks: [...marked.flatMap(looksOfControl), ...[...markers].flatMap(looksOfMarker)],
      };
      plan.views.push(view);
      await this.record(view, this.current(tab) ?? live, roots, [...swapped], resolve, depth);
    }
    plan.chosen ??= tabs.find((tab) => !plan.views.some((view) => view.control === tab));
    const first = plan.chosen && this.current(plan.chosen);
    work.withholdsAll = !!first && !isSafeToPress(first);
    if (first && (first.localName === "label" || (plan.views.length && !overdue())))
      await this.observe(isLink(first) && isHovered(first) ? pointAt : press, first);
    work.withholdsAll = false;
  }
}

const kindOfControl = ({ element, evidence }: Control): string =>
  `${evidence} ${kindOf(element)} ${evidence === "likely" && opens(labelOf(element))}`;

export const contentKey = (element: Element): string =>
  textOf(element) +
  [element, ...element.querySelectorAll("img")].map((part) => part.getAttribute("src") ?? "").join("");

/** Of all that appeared, what the control names, or else what lies closest to it. */
function nearest(control: HTMLElement, roots: HTMLElement[], targets: HTMLElement[]): HTMLElement[] {
  const region = lineage(control).find((above) => roots.some((root) => holds(above, root)));
  return roots.filter((root) => !region || holds(region, root) || targets.some((target) => holds(target, root)));
}
