// Presses things on the running page and sees what changes. What is found is built later, into the unpressed page.

import { childrenOf, floats, hasContent, holds, labelOf, lineage, select, textOf } from "../dom";
import { shadowRoots } from "../world/changes";
import { guards } from "../world/guards";
import { deliverIntersections, watchesView } from "../world/observers";
import { afterScroll, waitForQuiet } from "../world/quiet";
import { work } from "../world/work";
import type { Closing } from "./closing";
import { closersIn } from "./dialogs";
import { Journal } from "./journal";
import { press, pressEscape } from "./press";
import type { Difference, Sight } from "./sight";
import type { Snapshot } from "./snapshot";
import { isPopUp, looksOfBox, recordPanel, type Plan, type Resolve, type Showing, type View } from "./views";

/** Something to build, other than a switch. If it spoils the page, the one nearest to the harm is left out. */
export interface Addition {
  near: HTMLElement;
  build: () => void;
}

export interface Findings {
  /** These add what the page has only in a narrow window, and come first. */
  parts: (() => void)[];
  plans: Plan[];
  additions: Addition[];
  /** These lengthen the page on purpose. */
  extensions: (() => void)[];
  /** The names of tools, which a script showed as tips. */
  titles: Map<HTMLElement, string>;
  /** What lay hidden beside controls that there was no time to press. */
  unreached: HTMLElement[];
}

/** A part of the page to look for controls in: all of it, or what a control has shown. */
export interface Area {
  roots: HTMLElement[];
  resolve: Resolve;
  depth: number;
}

export const isIn = ({ roots }: Area, element: Element): boolean => roots.some((root) => holds(root, element));

/** Finds elements in an area. Most areas are small, and the whole page is not searched for them. */
export function selectIn(area: Area, selector: string): HTMLElement[] {
  if (shadowRoots().length) return select(selector).filter((element) => isIn(area, element));
  return area.roots.flatMap((root) => [
    ...(root.matches(selector) ? [root] : []),
    ...root.querySelectorAll<HTMLElement>(selector),
  ]);
}

/** Counts the controls of each kind that did nothing, so that the rest of such a kind are left alone. */
export class Failures {
  private readonly counts = new Map<string, number>();

  of(kind: string): number {
    return this.counts.get(kind) ?? 0;
  }

  note(kind: string, worked: boolean): void {
    this.counts.set(kind, worked ? -10 : this.of(kind) + 1);
  }
}

/** Runs presses that are mere guesses, during which the page may neither ask for data nor change its address. */
export async function withholding<T>(withholds: boolean, run: () => Promise<T>): Promise<T> {
  const before = work.withholdsAll;
  work.withholdsAll = guards.keepsAddress = withholds;
  try {
    return await run();
  } finally {
    work.withholdsAll = guards.keepsAddress = before;
  }
}

export class Probe {
  readonly found: Findings = { parts: [], plans: [], additions: [], extensions: [], titles: new Map(), unreached: [] };
  readonly tried = new Set<Element>();
  /** Those of the tried that did something. */
  readonly working = new Set<Element>();
  readonly pointedAt = new Set<Element>();
  readonly closings = new Map<string, Closing>();
  readonly failures = new Failures();
  readonly journal = new Journal();

  constructor(
    readonly sight: Sight,
    /** Gives the page as it was before the first press, and takes that snapshot if there is none yet. */
    readonly unpressed: () => Snapshot,
    readonly explore: (probe: Probe, area: Area) => Promise<void>,
    /** Picks the elements that are not to be pressed. */
    readonly leaves: (element: HTMLElement) => boolean,
    readonly onPhone = false,
  ) {}

  isFree(element: HTMLElement): boolean {
    return !this.tried.has(element.closest("label") ?? element) && !this.leaves(element);
  }

  async observe(gesture: (control: Element) => Promise<void>, control: Element): Promise<Difference> {
    this.unpressed();
    await gesture(control);
    return this.sight.update(this.journal.news());
  }

  /** The control itself or, where the page has drawn that part anew, the one that took its place. */
  current(control: HTMLElement): HTMLElement | undefined {
    if (control.isConnected) return control;
    const label = (element: Element) => labelOf(element).replace(/[^\p{L}\p{N}]/gu, "");
    const wanted = label(control);
    const same = wanted
      ? select(CSS.escape(control.localName)).find((other) => label(other) === wanted && this.sight.shows(other))
      : undefined;
    if (same) this.tried.add(same);
    return same;
  }

  /** Sets aside the controls themselves, and what was only drawn again. */
  contentOf(difference: Difference, controls: HTMLElement[]): Difference {
    const all = [...controls, ...controls.flatMap((control) => this.current(control) ?? [])];
    const apart = (roots: HTMLElement[]): HTMLElement[] =>
      roots.flatMap((root) =>
        all.includes(root) ? [] : all.some((control) => holds(root, control)) ? apart(childrenOf(root)) : [root],
      );
    // What a `details` holds opens by itself.
    const isOurs = (root: HTMLElement) => root.parentElement?.localName !== "details" || !this.unpressed().has(root);
    const revealed = apart(difference.revealed).filter(
      (root) => hasContent(root) && this.sight.shows(root) && isOurs(root),
    );
    const concealed = apart(difference.concealed);
    if (controls.every((control) => control.isConnected)) return { ...difference, revealed, concealed };
    const [before, after] = [concealed, revealed].map(
      (roots) => new Set(roots.map((root) => textOf(root) || root.outerHTML)),
    );
    const differs = (others?: Set<string>) => (root: HTMLElement) => !others?.has(textOf(root) || root.outerHTML);
    return { ...difference, revealed: revealed.filter(differs(before)), concealed: concealed.filter(differs(after)) };
  }

  /** Records what a view shows, and then explores that. */
  async record(view: View, showing: Showing, { resolve, depth }: Area): Promise<void> {
    const { roots } = showing;
    await withholding(false, async () => {
      if (watchesView()) {
        deliverIntersections((target) => roots.some((root) => holds(root, target)));
        await waitForQuiet(afterScroll);
        this.sight.update(this.journal.news());
      }
      const copies = new Map<Node, Node>();
      view.panels = roots.map((root) => recordPanel(root, showing, copies));
      const wrappers = roots.filter((root) => !floats(root)).flatMap((root) => lineage(root, 3).slice(1));
      for (const box of new Set(wrappers))
        if (box !== document.body && box !== document.documentElement) view.looks.push(...looksOfBox(box).slice(0, 1));
      const inCopy: Resolve = <T extends Node>(node: T) => (copies.get(node) as T | undefined) ?? resolve(node);
      if (showing.isDialog) for (const closer of roots.flatMap(closersIn)) this.tried.add(closer);
      if (roots.length) await this.explore(this, { roots, resolve: inCopy, depth: depth + 1 });
    });
  }

  /** Tries each way in which a visitor might put away what a control opened. */
  async close(control: HTMLElement, roots: HTMLElement[]): Promise<void> {
    const root = roots.find(hasContent) ?? roots[0];
    const isOpen = () => !root || this.sight.shows(root);
    const popsUp = !!root && isPopUp(root);
    if (popsUp) await this.observe(pressEscape, root.querySelector("[role=menu],[role=dialog]") ?? root);
    const closer = popsUp && isOpen() ? closersIn(root).find((button) => this.sight.shows(button)) : undefined;
    if (closer) await withholding(true, () => this.observe(press, closer));
    if (popsUp && isOpen() && !root.querySelector("a[href],button")) await this.observe(press, root);
    if (isOpen()) await this.observe(press, control);
  }
}
