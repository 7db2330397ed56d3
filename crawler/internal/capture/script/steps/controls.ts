// Makes what scripts opened and turned usable without them.

import { childrenOf, floats, force, hasContent, isVisible, select, textOf } from "../dom";
import { belongsTo, buildCarousel, findCarousels } from "../usable/carousels";
import { hasPointerScripts, isLink, targetsOf } from "../usable/controls";
import { contentKey, Explorer } from "../usable/explore";
import { addJumpLinks, fillDetails, findJumpMenus, hasFieldScripts } from "../usable/fields";
import { Journal } from "../usable/journal";
import { isSafeToPress } from "../usable/press";
import { survey } from "../usable/sight";
import { buildSwitches } from "../usable/switches";
import { cover, disarm, expose, surfacesOf, writeRules } from "../usable/wiring";
import { edit, page } from "../world/page";

export async function openControls(): Promise<void> {
  if (!document.body) return;
  await fillDetails();
  const sight = survey();
  const carousels = findCarousels(sight);
  const journal = new Journal();
  const explorer = new Explorer(sight, journal, (element) =>
    carousels.some((carousel) => belongsTo(carousel, element)),
  );
  // Other steps' edits were planned for the page as it is now.
  page.edits.unshift(() => journal.undo());
  try {
    if (hasPointerScripts() || hasFieldScripts()) await explorer.explore([document.body], (node) => node);
  } finally {
    const plans = explorer.plans.filter(({ views }) => views.length > 0);
    for (const carousel of carousels) edit(() => buildCarousel(carousel));
    if (plans.length) edit(() => buildSwitches(plans));
    const links = new Map([...writtenLinks(), ...explorer.links].map((link) => [link.control, link.address]));
    for (const [control, address] of links) edit(() => makeLink(control, address));
    for (const { places, copies } of explorer.sequels) edit(() => addSequels(places, copies));
    for (const menu of findJumpMenus()) edit(() => addJumpLinks(menu));
    page.edits.push(() => showUnopened(explorer.unreached), writeRules);
  }
}

/** A handler that does nothing but go to an address, perhaps in another frame. */
const goesTo =
  /^(?:javascript:)?\s*(?:(?:window|document|self|top|parent)\.(?:(\w+)\.)?)?(?:document\.)?location(?:\.href)?\s*=\s*(['"])([^'"#:][^'"]*)\2[\s;]*(?:return false[\s;]*)?$/;
const handlerOf = (control: Element): string => control.getAttribute("onclick") ?? control.getAttribute("href") ?? "";

/** Links whose address stands in their handler, and which therefore need no press. */
function writtenLinks(): Explorer["links"] {
  return select("[onclick*=location],a[href^='javascript:' i][href*=location]").flatMap((control) => {
    const written = goesTo.exec(handlerOf(control))?.[3];
    const isFree =
      !isLink(control) && !control.querySelector("a[href],input,select,textarea") && isSafeToPress(control);
    return written && isFree && URL.canParse(written, document.baseURI)
      ? { control, address: new URL(written, document.baseURI).href }
      : [];
  });
}

function makeLink(control: HTMLElement, address: string): void {
  const frame = goesTo.exec(handlerOf(control))?.[1];
  const holder =
    control.localName === "tr" ? childrenOf(control).filter((cell) => !cell.querySelector("a[href]")) : [control];
  const links =
    control instanceof HTMLAnchorElement
      ? [control]
      : control.isConnected
        ? cover(holder.map(disarm).flatMap(surfacesOf), { href: address })
        : [];
  for (const link of links) {
    link.setAttribute("href", address);
    if (frame && !/^(document|window)$/.test(frame)) link.setAttribute("target", frame);
  }
}

function addSequels(places: HTMLElement[], copies: HTMLElement[]): void {
  const place = places.find((element) => element.isConnected);
  const present = place?.parentElement ? contentKey(place.parentElement) + textOf(place.parentElement) : "";
  // One that goes round ends with the part that it began with.
  const isNew = (copy: HTMLElement) =>
    !place || (contentKey(copy) !== contentKey(place) && !(textOf(copy).length > 20 && present.includes(textOf(copy))));
  place?.after(...copies.filter(isNew));
}

const selfOpening = "label[for],input[type=checkbox],summary,[popovertarget]";

/** Shows the panels whose markup says that they open, but whose controls did nothing or were never reached. */
function showUnopened(unreached: HTMLElement[]): void {
  const controls = select(
    "[aria-expanded=false],[role=tab],[data-toggle=collapse],[data-bs-toggle=collapse],[data-toggle=tab],[data-bs-toggle=tab]",
  ).filter(
    (control) =>
      !control.matches(`[data-sitekeep],${selfOpening}`) &&
      (isVisible(control) || control.closest("[data-sitekeep-panel]")),
  );
  const panels = [
    ...unreached,
    ...controls.flatMap(targetsOf),
    ...select("[role=tabpanel]").filter((panel) => panel.parentElement && isVisible(panel.parentElement)),
  ];
  const closed = panels.filter((panel) => {
    const isFolded = !isVisible(panel) || panel.offsetHeight === 0;
    return (
      isFolded &&
      !panel.closest("[data-sitekeep-panel],dialog,[role=dialog],[role=listbox]") &&
      !panel.querySelector("[data-sitekeep-panel]") &&
      hasContent(panel) &&
      !floats(panel)
    );
  });
  for (const panel of closed) {
    expose(panel, { visibility: "visible", opacity: "1", height: "auto", "max-height": "none" });
    if (getComputedStyle(panel).display === "none") force(panel, { display: "block" });
    page.reworked = true;
  }
}
