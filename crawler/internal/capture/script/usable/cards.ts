// Cards, rows and lists that lead to another page by script, though nothing in their markup is a link.

import { hasContent, holds, labelOf, lineage, select, textOf } from "../dom";
import { pattern } from "../recipe";
import { guards } from "../world/guards";
import { addressOf, posts, watchHandover } from "../world/handovers";
import { listened } from "../world/listeners";
import { notes, templateKey } from "../world/notes";
import { overdue } from "../world/page";
import { isLink, isPressable, isTool, kindOf, startsPointer, targetsOf } from "./controls";
import { addJumpLinks, choose, findJumpMenus, hasFieldScripts } from "./fields";
import { tryFold } from "./folds";
import { byKind, Formula } from "./formula";
import { makeLink } from "./links";
import { alter, isSafeToPress, press, submits } from "./press";
import { isIn, withholding, type Area, type Probe } from "./probe";

const mostCandidates = 5000;
const mostFailures = 2;
/** Kinds of card that may turn out to be none, on one page. */
const mostKinds = 8;
const longestCard = 800;

const namesPreference = pattern("preferences");
const rearranges = pattern("rearranges");

const isAddress = (value: string): boolean =>
  /^(https?:\/\/|\.{0,2}\/)[^\s"{}]*$|^[\w/-]+\.(s?html?|php|aspx?|jsp)\b/.test(value) &&
  !/\.(png|jpe?g|gif|webp|avif|svg|json|js|css)\b/i.test(value);

const carriesAddress = (element: Element): boolean =>
  [...element.attributes].some(({ name, value }) => /href|url|link|goto|page|path|dest/.test(name) && isAddress(value));

/** Elements outside code and links with a data attribute that has a value, which a listener further up may go by. */
export function withData({ roots }: Area): HTMLElement[] {
  const path =
    "descendant-or-self::*[@*[starts-with(name(),'data-') and .!='']][not(ancestor-or-self::pre or ancestor::a)]";
  return roots.flatMap((root) => {
    const found = document.evaluate(path, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    const length = Math.min(found.snapshotLength, mostCandidates);
    return Array.from({ length }, (_, i) => found.snapshotItem(i)).filter((node) => node instanceof HTMLElement);
  });
}

/** A link to a place that the page doesn't have, as a pager's "#2", is a script's. */
const leadsNowhere = (link: HTMLElement): boolean =>
  link.matches("a[href^='#']:not([href='#'])") &&
  /\d/.test(link.getAttribute("href") ?? "") &&
  labelOf(link).length < 20 &&
  !targetsOf(link).length &&
  !document.getElementsByName(link.getAttribute("href")?.slice(1) ?? "").length;

function findCards(probe: Probe, area: Area): HTMLElement[] {
  const { additions, plans } = probe.found;
  const settled = new Set<Element>([
    ...additions.map(({ near }) => near),
    ...plans.flatMap(({ views, chosen }) => [...views.map(({ control }) => control), ...(chosen ? [chosen] : [])]),
  ]);
  const aroundSettled = new Set([...settled].flatMap((control) => lineage(control, 4)));
  const named = [...probe.sight.pointers, ...select("[href]:not(a,link,area,use,base)")];
  const numbers = select("[class*=pag i] a[href^='#'],nav a[href^='#']").filter(
    (link) => isIn(area, link) && leadsNowhere(link),
  );
  const isCard = (element: HTMLElement) =>
    !element.closest("a,label,summary,button,select,[role=tab],[contenteditable=true]") &&
    isIn(area, element) &&
    (carriesAddress(element) || startsPointer(element));
  return [...[...new Set([...withData(area), ...named])].filter(isCard), ...numbers].filter(
    (card) =>
      probe.sight.shows(card) &&
      !probe.leaves(card) &&
      !(probe.tried.has(card) && isPressable(card)) &&
      !aroundSettled.has(card) &&
      !lineage(card, 4).some((above) => settled.has(above)) &&
      !card.matches("input,textarea,video,audio") &&
      hasContent(card) &&
      textOf(card, longestCard).length < longestCard &&
      !isLink(card) &&
      !isTool(card) &&
      isSafeToPress(card),
  );
}

export async function tryCards(probe: Probe, area: Area): Promise<void> {
  if (!listened.pointer) return;
  let vain = 0;
  for (const cards of byKind(findCards(probe, area), kindOf)) {
    // What a template has on every page is tried on the first.
    const key = templateKey(
      `cards ${cards
        .map((card) => kindOf(card) + labelOf(card).slice(0, 20))
        .slice(0, mostFailures)
        .join()}`,
    );
    if (notes.get(key)) continue;
    const formula = new Formula();
    let failures = 0;
    let worked = false;
    for (const card of cards) {
      const known = formula.predict(card);
      if (known) probe.found.additions.push(makeLink(area.resolve(card), known));
      if (known || failures >= mostFailures || overdue()) continue;
      const { length } = probe.found.plans;
      guards.departure = undefined;
      probe.tried.add(card);
      await tryFold(probe, { element: card, evidence: "guess", blocks: [] }, area);
      const address = departure();
      if (address) formula.learn(card, address);
      failures = address || probe.found.plans.length > length ? 0 : failures + 1;
      worked ||= !failures;
    }
    if (worked || overdue()) continue;
    notes.set(key, "nothing");
    if (++vain >= mostKinds) return;
  }
}

const departure = (): string | undefined => guards.departure?.address;

/** The one button beside a list, as in "Go". */
function buttonBeside(menu: HTMLSelectElement): HTMLElement | undefined {
  const around = lineage(menu, 3).find((box) => box.querySelector("button,input[type=button],[onclick]"));
  const [button, other] = around?.querySelectorAll<HTMLElement>("button,input[type=button],[onclick]") ?? [];
  const isAlone = around?.querySelectorAll("select,textarea,input:not([type=hidden],[type=button])").length === 1;
  return button && !other && isAlone && !holds(button, menu) && !submits(button) && isSafeToPress(button)
    ? button
    : undefined;
}

/** Gives the address that a choice leads to, or "" where the crawl can read that from the form itself. */
async function tryChoice(probe: Probe, menu: HTMLSelectElement, option: HTMLOptionElement, button?: HTMLElement) {
  let address: string | undefined;
  const { form } = await watchHandover(async () => {
    await probe.observe(() => alter(() => choose(menu, option)), menu);
    if (button && !departure()) await probe.observe(press, button);
    address = departure();
  });
  if (!form || posts(form)) return address;
  const isPlain = form.getAttribute("action") && form.querySelectorAll("select,input:not([type=hidden])").length === 1;
  return isPlain ? "" : addressOf(form);
}

/** Turns a list whose choices lead to other pages into a list of links. */
export async function tryMenus(probe: Probe, area: Area): Promise<void> {
  const written = findJumpMenus();
  for (const menu of select<HTMLSelectElement>("select:not([multiple],:disabled)")) {
    const name = menu.name || menu.id;
    if (!isIn(area, menu) || !probe.sight.shows(menu) || written.includes(menu)) continue;
    const button = buttonBeside(menu);
    const isSwitch = probe.found.plans.some(({ views }) => views.some(({ control }) => holds(menu, control)));
    if (isSwitch || !(button ?? hasFieldScripts()) || namesPreference(name) || rearranges(name)) continue;
    const formula = new Formula();
    const addresses = new Map<HTMLOptionElement, string>();
    const options = [...menu.options].filter((option) => !option.disabled && !option.selected);
    for (const [i, option] of options.entries()) {
      const known = formula.predict(option);
      if (!known && (overdue() || (i >= mostFailures && !addresses.size))) break;
      const address = known ?? (await withholding(true, () => tryChoice(probe, menu, option, button)));
      if (address === "") break;
      if (address) addresses.set(area.resolve(option), address);
      if (address && !known) formula.learn(option, address);
    }
    const list = area.resolve(menu);
    if (addresses.size) probe.found.extensions.push(() => list.isConnected && addJumpLinks(list, addresses));
  }
}
