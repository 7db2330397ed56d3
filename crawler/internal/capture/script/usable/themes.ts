// A site's dark mode. Its switch is pressed once for each template, and the rules that then apply are tied to a checkbox.

import { create, labelOf, leadsElsewhere, outermost, select } from "../dom";
import { homeForStyles } from "../freeze/sheets";
import { makeFile } from "../world/host";
import { notes, templateKey } from "../world/notes";
import { overdue, within } from "../world/page";
import { isThemeSwitch, kindOf, pressables } from "./controls";
import { darkInput, rulesForDark, themeState } from "./darkrules";
import { isSafeToPress, press } from "./press";
import { isIn, selectIn, withholding, type Area, type Probe } from "./probe";
import { setAttributes } from "./snapshot";
import { cover, disarm, stateInput, surfacesOf } from "./wiring";

/** A switch may go round through "as the system does". */
const mostPresses = 2;

function isDark(): boolean {
  const colours = [document.body, document.documentElement].map((box) => getComputedStyle(box).backgroundColor);
  const paint = new OffscreenCanvas(1, 1).getContext("2d");
  if (!paint) return false;
  const scheme = getComputedStyle(document.documentElement).colorScheme;
  for (const colour of [scheme === "dark" ? "#000" : "#fff", ...colours.reverse()]) {
    paint.fillStyle = colour;
    paint.fillRect(0, 0, 1, 1);
  }
  const [red = 0, green = 0, blue = 0] = paint.getImageData(0, 0, 1, 1).data;
  return red + green + blue < 3 * 128;
}

/** A sheet that a press turns on is asked for, and read, a moment after the page has gone quiet. */
async function sheetsLoaded(): Promise<void> {
  const links = select<HTMLLinkElement>("link[rel=stylesheet i][href]").filter((link) => !link.disabled && !link.sheet);
  const ends = links.map(
    (link) => new Promise((end) => ["load", "error"].forEach((name) => link.addEventListener(name, end))),
  );
  await within(2000, Promise.all(ends));
}

/** Gives the rules of the other theme, or "" if the control is no switch for it. */
async function readTheme(probe: Probe, control: HTMLElement): Promise<string> {
  const unpressed = probe.unpressed();
  const before = themeState();
  const wasDark = isDark();
  let presses = 0;
  while (presses < mostPresses && isDark() === wasDark && control.isConnected) {
    await press(control);
    await sheetsLoaded();
    presses++;
  }
  const css = isDark() === wasDark ? "" : await rulesForDark(before);
  // The page's scripts are told first, since some of them give each part its colours.
  if (css && probe.sight.shows(control)) await press(control);
  for (const [element, attributes] of before.attributes) setAttributes(element, attributes);
  for (const sheet of document.styleSheets) if (css && !before.sheets.has(sheet)) sheet.disabled = true;
  await unpressed.restoreSheets();
  probe.sight.update(probe.journal.news().filter(({ target }) => !before.attributes.has(target as HTMLElement)));
  return css;
}

export async function tryTheme(probe: Probe, area: Area): Promise<void> {
  const candidates = [
    ...pressables(),
    ...selectIn(area, "label[for],label:has(input),[role=switch],input[type=checkbox]"),
  ];
  const switches = candidates.filter(
    (element) =>
      isIn(area, element) &&
      isThemeSwitch(element) &&
      probe.isFree(element) &&
      probe.sight.shows(element) &&
      element.getRootNode() === document &&
      !leadsElsewhere(element.closest("a")) &&
      isSafeToPress(element),
  );
  for (const control of outermost(switches).slice(0, 4)) {
    if (overdue()) return;
    probe.tried.add(control);
    const key = templateKey(`theme ${kindOf(control)} ${labelOf(control)} ${isDark()}`);
    const css = notes.get(key) ?? (await withholding(true, () => readTheme(probe, control)));
    notes.set(key, css);
    const file = css && (await makeFile(css, "text/css"));
    if (!file) continue;
    const inCopy = area.resolve(control);
    probe.found.additions.push({ near: inCopy, build: () => buildSwitch(inCopy, file) });
    return;
  }
}

function buildSwitch(control: HTMLElement, file: string): void {
  if (!control.isConnected) return;
  const label = labelOf(control);
  const holder = disarm(control);
  cover(surfacesOf(holder), { for: darkInput });
  if (document.getElementById(darkInput)) return;
  const input = Object.assign(stateInput("checkbox", "", label, true), { id: darkInput });
  holder.append(input);
  homeForStyles(document).append(create("link", { rel: "stylesheet", href: file }));
}
