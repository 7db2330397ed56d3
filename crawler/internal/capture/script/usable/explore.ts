// The order in which an area's controls are tried: those that are surest to leave the page as it is come first.

import { holds, select } from "../dom";
import { overdue } from "../world/page";
import { tryCards, tryMenus } from "./cards";
import { tryClosing } from "./closing";
import { findControls, isThemeSwitch, type Control } from "./controls";
import { tryFields } from "./fields";
import { kindOfControl, tryFold } from "./folds";
import { tryPictures } from "./lightboxes";
import { tryOffers } from "./offers";
import { findPagers, tryPager } from "./pagers";
import { press } from "./press";
import type { Area, Probe } from "./probe";
import { findTabs } from "./strips";
import { tryTabs } from "./tabs";
import { tryTheme } from "./themes";
import { tryTips } from "./tips";

const deepest = 6;

export async function explore(probe: Probe, area: Area): Promise<void> {
  if (area.depth > deepest) return;
  const { sight } = probe;
  if (!probe.onPhone) await tryOffers(probe, area);
  const pagers = findPagers(probe, area);
  const isTaken = (element: HTMLElement) => !probe.isFree(element) || pagers.some((pager) => holds(pager, element));
  // In a menu, a row of "light" and "dark" is no set of tabs.
  const sets = findTabs(area.roots, sight, isTaken).filter((set) => !area.depth || !set.some(isThemeSwitch));
  const tabs = sets.flat();
  const controls = findControls(
    area.roots,
    sight,
    (element) => isTaken(element) || tabs.some((tab) => holds(tab, element) || holds(element, tab)),
    probe.onPhone && !area.depth,
  );
  const guesses = controls.filter(({ evidence }) => evidence === "guess");
  const others = controls.filter(({ evidence }) => evidence !== "guess");
  for (const element of [...tabs, ...others.map((control) => control.element)]) probe.tried.add(element);
  for (const tab of tabs) probe.working.add(tab);
  const openAtFirst = area.depth ? [] : select("[aria-expanded=true]:is(button,[role=button])");
  const tryEach = async (list: Control[]) => {
    for (const control of list) {
      if (overdue()) {
        if (probe.failures.of(kindOfControl(control)) < 0)
          probe.found.unreached.push(...control.blocks.map(area.resolve));
        continue;
      }
      // Opening one section may have closed the one that this control is in.
      if (control.element.isConnected && !sight.shows(control.element))
        for (const closed of openAtFirst) if (closed.ariaExpanded === "false") await probe.observe(press, closed);
      await tryFold(probe, control, area);
    }
  };

  await tryClosing(probe, area);
  await tryEach(others);
  if (!probe.onPhone) await tryTips(probe, area);
  for (const set of sets) if (!overdue()) await tryTabs(probe, set, area);
  await tryFields(probe, area);
  if (!probe.onPhone) await tryPictures(probe, area);
  for (const pager of pagers) if (!overdue() && !probe.onPhone) await tryPager(probe, pager, area);
  await tryTheme(probe, area);
  // A guess may take the page to another view, above all one in a menu.
  // A gallery listens for its thumbnails, and is no control itself.
  const isTried = (element: Element) =>
    [element, ...element.querySelectorAll("img,a")].some((part) => probe.tried.has(part));
  const left = guesses.filter(({ element }) => !isTried(element));
  for (const { element } of left) probe.tried.add(element);
  const inMenu = ({ element }: Control) => !!element.closest("nav,header,aside,footer,[role=navigation]");
  await tryEach([...left.filter((control) => !inMenu(control)), ...left.filter(inMenu)]);
  if (probe.onPhone) return;
  await tryMenus(probe, area);
  await tryCards(probe, area);
}
