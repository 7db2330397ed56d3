// Makes what scripts opened and turned usable without them.

import { floats, force, hasContent, isVisible, select, textOf } from "../dom";
import { belongsTo, buildCarousel, findCarousels } from "../usable/carousels";
import { hasPointerScripts, targetsOf } from "../usable/controls";
import { contentKey, Explorer } from "../usable/explore";
import { Journal } from "../usable/journal";
import { survey } from "../usable/sight";
import { buildSwitches } from "../usable/switches";
import { cover, disarm, expose, surfacesOf, writeRules } from "../usable/wiring";
import { edit, page } from "../world/page";

export async function openControls(): Promise<void> {
  if (!document.body) return;
  const sight = survey();
  const carousels = findCarousels(sight);
  const journal = new Journal();
  const explorer = new Explorer(sight, journal, (element) => carousels.some((carousel) => belongsTo(carousel, element)));
  // Other steps' edits were planned for the page as it is now.
  page.edits.unshift(() => journal.undo());
  try {
    if (hasPointerScripts()) await explorer.explore([document.body], (node) => node);
  } finally {
    const plans = explorer.plans.filter(({ views }) => views.length > 0);
    for (const carousel of carousels) edit(() => buildCarousel(carousel));
    if (plans.length) edit(() => buildSwitches(plans));
    for (const { control, address } of explorer.links) edit(() => makeLink(control, address));
    for (const { places, copies } of explorer.sequels) edit(() => addSequels(places, copies));
    page.edits.push(showUnopened, writeRules);
  }
}

function makeLink(control: HTMLElement, address: string): void {
  if (control instanceof HTMLAnchorElement) control.href = address;
  else if (control.isConnected) cover(surfacesOf(disarm(control)), { href: address });
}

function addSequels(places: HTMLElement[], copies: HTMLElement[]): void {
  const place = places.find((element) => element.isConnected);
  const present = place?.parentElement ? contentKey(place.parentElement) + textOf(place.parentElement) : "";
  // One that goes round ends with the part that it began with.
  const isNew = (copy: HTMLElement) => !place || (contentKey(copy) !== contentKey(place) && !(textOf(copy).length > 20 && present.includes(textOf(copy))));
  place?.after(...copies.filter(isNew));
}

const selfOpening = "label[for],input[type=checkbox],summary,[popovertarget]";

/** Shows the panels whose markup says that they open, but whose controls did nothing or were never reached. */
function showUnopened(): void {
  const controls = select("[aria-expanded=false],[role=tab],[data-toggle=collapse],[data-bs-toggle=collapse]").filter((control) => !control.matches(`[data-sitekeep],${selfOpening}`) && isVisible(control));
  const panels = [...controls.flatMap(targetsOf), ...select("[role=tabpanel]").filter((panel) => panel.parentElement && isVisible(panel.parentElement))];
  const closed = panels.filter((panel) => {
    const isFolded = !isVisible(panel) || panel.offsetHeight === 0;
    return isFolded && !panel.closest("[data-sitekeep-panel],dialog,[role=dialog],[role=listbox]") && !panel.querySelector("[data-sitekeep-panel]") && hasContent(panel) && !floats(panel);
  });
  for (const panel of closed) {
    expose(panel, { visibility: "visible", opacity: "1", height: "auto", "max-height": "none" });
    if (getComputedStyle(panel).display === "none") force(panel, { display: "block" });
    page.reworked = true;
  }
}
