// Presses "load more" for as long as it adds to the page.

import { hasContent, labelOf, leadsElsewhere, namesOf, select, textOf } from "../dom";
import { hasPointerScripts, pressables, targetsOf } from "../usable/controls";
import { Journal } from "../usable/journal";
import { isSafeToPress, press, submits, warnHeldBack } from "../usable/press";
import { survey, type Sight } from "../usable/sight";
import { Snapshot } from "../usable/snapshot";
import { isNear, isPopUp } from "../usable/views";
import { asksForMore, saysLoading } from "../usable/words";
import { overdue, page, warn } from "../world/page";
import { work } from "../world/work";
import { scrollThrough } from "./scroll";

const mostPresses = 40;
const mostForOneList = 30;

function findButtons(sight: Sight): HTMLElement[] {
  const named = select("[class*=more i],[id*=more i]").filter(
    (element) => /\b(load|view|show|get) ?more\b/.test(namesOf(element)) && !element.querySelector("a,button"),
  );
  const opensClamp = (button: HTMLElement) =>
    [...sight.clipped].some((box) => box.contains(button) || isNear(button, box, 1));
  return [...new Set([...pressables(), ...named, ...select("input[type=submit]")])].filter((button) => {
    const label = labelOf(button);
    const loads = /\bload ?more\b/.test(namesOf(button));
    if (label.length > 60 || !(loads || asksForMore(label)) || !sight.shows(button) || !isSafeToPress(button))
      return false;
    // A link's own page is saved anyway, and a menu or a fold is another step's.
    if (
      (leadsElsewhere(button.closest("a")) && !loads) ||
      button.closest("nav,[role=navigation],[aria-haspopup],summary") ||
      button.hasAttribute("aria-expanded")
    )
      return false;
    return loads || !(opensClamp(button) || targetsOf(button).some((target) => !sight.shows(target)));
  });
}

/** Presses once, and says whether that added to the page. Anything else that it did is taken back. */
async function pressOnce(button: HTMLElement, sight: Sight): Promise<boolean> {
  const journal = new Journal();
  const before = new Snapshot([document.body]);
  await press(button);
  const { revealed, concealed, rewritten, unclipped } = sight.update(journal.news());
  const matters = (element: HTMLElement) =>
    hasContent(element) &&
    !element.contains(button) &&
    !button.contains(element) &&
    !asksForMore(textOf(element, 80).slice(0, 61)) &&
    !saysLoading(textOf(element, 80));
  const gained = [...revealed, ...rewritten].filter(
    (element) => (matters(element) || textOf(element).length > 60) && !isPopUp(element),
  );
  const text = gained.map((element) => textOf(element, 200_000)).join(" ");
  const lost = concealed.some((element) => matters(element) && !text.includes(textOf(element, 40).slice(0, 30)));
  const adds = (gained.length > 0 || unclipped.length > 0) && !lost;
  if (work.heldBack && (!adds || work.heldBack === location.host)) warnHeldBack(button);
  if (adds) {
    journal.close();
    return (page.reworked = true);
  }
  // Pressed again, a menu or a toggle agrees with the page as it is put back.
  if (revealed.some(isPopUp)) await press(button);
  if (lost || revealed.some(isPopUp)) await before.restore();
  journal.close();
  return false;
}

export async function loadMore(): Promise<void> {
  if (!document.body || !hasPointerScripts()) return;
  const done = new Set<HTMLElement>();
  const counts = new Map<HTMLElement, number>();
  let added = false;
  for (let presses = 0; ; presses++) {
    const sight = survey();
    const button = findButtons(sight).find((other) => !done.has(other));
    if (!button) break;
    const count = (counts.get(button) ?? 0) + 1;
    counts.set(button, count);
    if (presses >= mostPresses || count > mostForOneList || overdue()) {
      if (added) warn("endless");
      break;
    }
    if (submits(button)) warnHeldBack(button);
    if (!submits(button) && (await pressOnce(button, sight))) added = true;
    else done.add(button);
  }
  if (added) await scrollThrough();
}
