// Controls that open or close one thing: a fold, a menu, a dialog or a text that is cut short.

import { childrenOf, contentKey, hasContent, holds, labelOf, lineage, outermost, textOf } from "../dom";
import { guards } from "../world/guards";
import { notes, templateKey } from "../world/notes";
import { work } from "../world/work";
import { inOrder, isHovered, isLink, kindOf, mayUnfold, targetsOf, type Control } from "./controls";
import { closeLikeOthers, keepClosing } from "./closing";
import { backdropsIn, isDialog } from "./dialogs";
import { recordLightbox } from "./lightboxes";
import { makeLink } from "./links";
import { followNext } from "./pagers";
import { isSafeToPress, pointAt, pointAway, press, warnHeldBack } from "./press";
import { withholding, type Area, type Probe } from "./probe";
import type { Difference } from "./sight";
import { isNear, isPopUp, looksOfBox, looksOfControl, type View } from "./views";
import { meansNext, opens } from "./words";

/** How often controls of one kind may do nothing before the rest are left alone. */
const mostFailures = { declared: 6, likely: 3, guess: 2 };

export const kindOfControl = ({ element, evidence }: Control): string =>
  `${evidence} ${kindOf(element)} ${evidence === "likely" && opens(labelOf(element))}`;

/** A control that only folds a template's sidebar away leaves nothing in the copy, so it is pressed on one page. */
function foldsAwayKey(probe: Probe, control: Control): string {
  const { id, ariaExpanded } = control.element;
  return templateKey(`${id} ${ariaExpanded} ${kindOfControl(control)} ${labelOf(control.element)} ${probe.onPhone}`);
}

/** A branch of a menu is none: its toggle looks like those of the branches that are closed. */
function isSidebar(box: HTMLElement): boolean {
  const links = box.closest("nav,[role=navigation]")?.querySelectorAll("a[href]");
  return hasContent(box) && !box.closest("li") && links?.length === box.querySelectorAll("a[href]").length;
}

export async function tryFold(probe: Probe, control: Control, area: Area): Promise<void> {
  const { element, evidence } = control;
  const kind = kindOfControl(control);
  const live = probe.current(element);
  if (!live || !probe.sight.shows(live) || probe.failures.of(kind) >= mostFailures[evidence]) return;
  if (closeLikeOthers(probe, element, area) || (!area.depth && notes.get(foldsAwayKey(probe, control)))) return;
  const withholds = evidence === "guess" || !isSafeToPress(element);
  const worked = await withholding(withholds, () => open(probe, control, live, area));
  probe.failures.note(kind, worked);
  if (worked) probe.working.add(element);
}

interface Opening {
  seen: Difference;
  backdrops: HTMLElement[];
  /** Whether pointing at it showed anything, and whether that was a menu. */
  hovered: boolean;
  byHover: boolean;
}

/** Points at a control and, unless that opens a menu, presses it. A plain link is not pressed. */
async function operate(probe: Probe, { element, evidence }: Control, live: HTMLElement): Promise<Opening | undefined> {
  const hovers = !probe.onPhone && evidence !== "guess" && (isHovered(live) || live.hasAttribute("aria-haspopup"));
  const hovered = hovers ? probe.contentOf(await probe.observe(pointAt, live), [element]) : undefined;
  if (hovered?.revealed.some((root) => root.matches("a[href]") || root.querySelector("a[href]")))
    return { seen: hovered, backdrops: [], hovered: true, byHover: true };
  const actsAsButton =
    (evidence === "guess" && mayUnfold(live, probe.sight)) ||
    live.matches("[role=button],[data-toggle],[data-bs-toggle],[aria-haspopup]");
  if (isLink(live) && !actsAsButton) return undefined;
  const whole = await probe.observe(press, live);
  const seen = probe.contentOf(whole, [element]);
  const early = (hovered?.revealed ?? []).filter((root) => probe.sight.shows(root) && !root.matches("[role=tooltip]"));
  seen.revealed = outermost([...early, ...seen.revealed]);
  return { seen, backdrops: backdropsIn(whole.revealed), hovered: !!hovered?.revealed.length, byHover: false };
}

/** A message, or a form that could not be sent anyway. */
const isNotice = (root: HTMLElement): boolean =>
  root.matches("[role=alert],[role=status]") ||
  (isPopUp(root) &&
    !!root.querySelector("input:not([type=checkbox],[type=radio]),textarea") &&
    root.querySelectorAll("a[href]").length < 5 &&
    textOf(root).length < 400);

/** Of all that appeared, what the control names, or else what lies closest to it. */
function nearest(control: HTMLElement, roots: HTMLElement[], targets: HTMLElement[]): HTMLElement[] {
  const region = lineage(control).find((above) => roots.some((root) => holds(above, root)));
  return roots.filter((root) => !region || holds(region, root) || targets.some((target) => holds(target, root)));
}

/** Of what went, the parts that gave way to the opened ones: a teaser, an ellipsis, an icon. */
function givenWay(concealed: HTMLElement[], roots: HTMLElement[], control: HTMLElement): HTMLElement[] {
  const full = roots.map((root) => textOf(root)).join(" ");
  return concealed.filter((gone) => {
    const text = textOf(gone);
    if (gone.matches("a,button,span") && text.length < 5) return true;
    if (!hasContent(gone)) return isNear(control, gone, 3);
    return !!text && full.includes(text.replace(/[\s.…]+$/, "").slice(0, 40));
  });
}

const lookKey = (control: HTMLElement): string => JSON.stringify(looksOfControl(control).map(({ styles }) => styles));

/** Says whether the control did anything worth keeping. */
async function open(probe: Probe, tried: Control, live: HTMLElement, area: Area): Promise<boolean> {
  const { element: control, evidence } = tried;
  const around = lineage(live, 3).flatMap((above) => [above, ...childrenOf(above).slice(0, 12)]);
  const lengths = new Map(around.map((near) => [near, textOf(near).length]));
  const mayUnblur = /spoiler/i.test(control.getAttribute("class") ?? "");
  const before = lookKey(live);
  const key = foldsAwayKey(probe, tried);
  const turnsPage = meansNext(labelOf(control)) && !control.hasAttribute("aria-expanded");
  const opening = await operate(probe, tried, live);
  if (!opening) return false;
  const { seen, backdrops, byHover } = opening;
  if (guards.departure) {
    if (!isLink(control)) probe.found.additions.push(makeLink(area.resolve(control), guards.departure.address));
    return evidence !== "guess" || !isLink(control);
  }
  live = probe.current(control) ?? live;
  const targets = targetsOf(control);
  const belongs = (root: HTMLElement) =>
    targets.some((target) => holds(target, root) || holds(root, target)) ||
    isPopUp(root) ||
    !live.isConnected ||
    isNear(live, root, 6);
  const grew = (root: HTMLElement) =>
    lineage(root, 3).some((above) => textOf(above).length > (lengths.get(above) ?? Infinity) + 15);
  const swapped = seen.rewritten.filter((root) => !holds(live, root) && grew(root));
  const fresh = outermost([...seen.revealed.filter((root) => belongs(root) && !isNotice(root)), ...swapped]);
  const dialog = isDialog(fresh, backdrops, probe.onPhone);
  const roots = dialog ? fresh.filter(isPopUp) : probe.onPhone && !area.depth ? fresh : nearest(live, fresh, targets);
  const unclipped = seen.unclipped.filter((box) => !live.isConnected || belongs(box));
  const unblurs = (mayUnblur || before.includes("blur(")) && before !== lookKey(live);
  const works = roots.length > 0 || unclipped.length > 0 || unblurs;
  if (work.heldBack && evidence !== "guess" && (!works || work.heldBack === location.host)) warnHeldBack(control);
  if (turnsPage && (seen.concealed.length || seen.rewritten.length)) return followNext(probe, control, seen, area);
  if (!works) {
    const last = probe.found.plans.at(-1)?.views[0];
    const closesLast =
      last?.panels.some(({ original }) => seen.concealed.includes(original)) && isNear(control, last.control, 2);
    if (last && closesLast) (last.alsoBy ??= []).push(control);
    if (!closesLast && (await keepClosing(probe, control, seen, area))) return true;
    if (!closesLast && !seen.revealed.length && seen.concealed.some(isSidebar)) notes.set(key, "folds away");
    if (seen.concealed.some(hasContent) || seen.revealed.length) await probe.close(live, seen.revealed);
    if (opening.hovered) await probe.observe(pointAway, live);
    return !!closesLast;
  }
  if (!dialog || !(recordLightbox(probe, control, roots, area) || joinDialog(probe, control, roots, area))) {
    const hides = dialog ? [] : givenWay(seen.concealed, roots, live);
    if (unclipped.length && !probe.sight.shows(live)) hides.push(control);
    const looks = [...(control.isConnected ? looksOfControl(control) : []), ...unclipped.flatMap(looksOfBox)];
    const view: View = { control, hovers: byHover, isDialog: dialog, panels: [], hides, looks };
    if (dialog) view.content = roots.map(contentKey).join();
    probe.found.plans.push({ views: [view], resolve: area.resolve });
    const shown = dialog ? outermost([...backdrops, ...roots]).sort(inOrder) : roots;
    await probe.record(view, { control: live, roots: shown, swapped, isDialog: dialog, onPhone: probe.onPhone }, area);
  }
  if (byHover) await probe.observe(pointAway, live);
  else if (roots.some(isPopUp)) await probe.close(live, roots);
  return true;
}

/** Lets a second control open a dialog that is already recorded. */
function joinDialog(probe: Probe, control: HTMLElement, roots: HTMLElement[], area: Area): boolean {
  const content = roots.map(contentKey).join();
  const plan = probe.found.plans.find(
    ({ views, resolve }) => resolve === area.resolve && views[0]?.content === content,
  );
  const view = plan?.views[0];
  if (view) (view.alsoBy ??= []).push(control);
  return !!view;
}
