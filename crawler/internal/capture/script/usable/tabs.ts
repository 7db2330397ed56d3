// Controls of which one at a time shows its panel.

import { commonAncestor, floats, force, hasContent, holds, lineage, outermost } from "../dom";
import { guards } from "../world/guards";
import { overdue } from "../world/page";
import { work } from "../world/work";
import { isHovered, isLink } from "./controls";
import { makeLink } from "./links";
import { alter, isSafeToPress, pointAt, press, warnHeldBack } from "./press";
import type { Area, Probe } from "./probe";
import type { Difference } from "./sight";
import { isChosen, radioOf } from "./strips";
import { isNear, looksOfControl, looksOfMarker, type Look, type Plan, type View } from "./views";

async function choose(probe: Probe, gesture: typeof press, tab: HTMLElement): Promise<Difference> {
  work.withholdsAll = !isSafeToPress(tab);
  const seen = await probe.observe(gesture, tab);
  work.withholdsAll = false;
  return seen;
}

const click = (label: Element): Promise<void> => alter(() => (label as HTMLElement).click());

/** Whether a radio button shows something with no script's help. */
function worksByCSS(probe: Probe, radio: HTMLInputElement, chosen: HTMLInputElement): boolean {
  const scope = radio.parentElement ?? radio;
  probe.unpressed();
  radio.checked = true;
  const { revealed } = probe.sight.update([], scope);
  chosen.checked = true;
  probe.sight.update([], scope);
  return revealed.some(hasContent);
}

/** The variables by which a script moves the mark under the chosen tab. */
function variablesOf(element: HTMLElement): Look[] {
  const names = [...element.style].filter((name) => name.startsWith("--"));
  const styles = Object.fromEntries(names.map((name) => [name, element.style.getPropertyValue(name)]));
  return names.length ? [{ element, pseudo: "", styles }] : [];
}

/** Tabs that work by CSS stay as they are. Only their mark needs our help, and the controls inside them. */
async function followOwnTabs(probe: Probe, tabs: HTMLElement[], chosen: HTMLElement, area: Area): Promise<void> {
  const around = lineage(chosen, 4).filter((above) => above !== document.body);
  // A link that a script put inside a label takes the click from it.
  const links = tabs.flatMap((tab) => [...tab.querySelectorAll("a[href^='#']")]).map(area.resolve);
  const build = () => {
    for (const link of links) {
      link.removeAttribute("href");
      force(link, { color: "inherit" });
    }
  };
  if (links.length) probe.found.additions.push({ near: area.resolve(chosen), build });
  for (const tab of tabs) {
    const radio = radioOf(tab);
    if (tab === chosen || !radio || overdue()) continue;
    await choose(probe, click, tab);
    const looks = around.flatMap(variablesOf);
    const view: View = { control: radio, hovers: false, isField: true, panels: [], hides: [], looks };
    if (looks.length) probe.found.plans.push({ views: [view], resolve: area.resolve });
    const roots = radio.parentElement ? [radio.parentElement] : [];
    await probe.explore(probe, { ...area, roots, depth: area.depth + 1 });
  }
  await choose(probe, click, chosen);
}

export async function tryTabs(probe: Probe, tabs: HTMLElement[], area: Area): Promise<void> {
  const plan: Plan = { views: [], chosen: tabs.find(isChosen), resolve: area.resolve };
  const [on, off] = [plan.chosen, tabs.find((tab) => tab !== plan.chosen)].map((tab) => tab && radioOf(tab));
  if (plan.chosen && on && off && worksByCSS(probe, off, on)) return followOwnTabs(probe, tabs, plan.chosen, area);
  const strip = commonAncestor(tabs);
  const extra = new Set<HTMLElement>();
  const gone = new Set<HTMLElement>();
  const swapped = new Set<HTMLElement>();
  const markers = new Set<HTMLElement>();
  let region: HTMLElement | undefined;
  probe.found.plans.push(plan);
  for (const tab of tabs) {
    const live = probe.current(tab);
    if (tab === plan.chosen || !live || overdue()) continue;
    const hovers = isLink(live) && !live.matches("[role=tab],[data-toggle],[data-bs-toggle]");
    let seen = probe.contentOf(await choose(probe, hovers ? pointAt : press, live), tabs);
    if (!hovers && !seen.revealed.length && !seen.rewritten.length && isHovered(live.querySelector("img") ?? live))
      seen = probe.contentOf(await choose(probe, pointAt, live), tabs);
    if (guards.departure && (guards.departure.leaves || isLink(tab) || !seen.revealed.length)) {
      if (!isLink(tab)) probe.found.additions.push(makeLink(area.resolve(tab), guards.departure.address));
      if (guards.departure.leaves) continue;
      break;
    }
    seen.revealed = seen.revealed.filter((root) => !root.matches("[role=tooltip]"));
    const rewritten = seen.rewritten.filter((root) => !tabs.some((other) => holds(root, other) || holds(other, root)));
    const fresh = [...seen.revealed, ...rewritten];
    if (work.heldBack && (!fresh.length || work.heldBack === location.host)) warnHeldBack(tab);
    // Tabs elsewhere on the page may follow these.
    region ??= lineage(probe.current(tab) ?? live).find((above) => fresh.some((root) => holds(above, root)));
    const ours = (root: HTMLElement) => !region?.isConnected || !root.isConnected || holds(region, root);
    for (const root of seen.concealed.filter(ours)) if (!extra.delete(root)) gone.add(root);
    for (const root of seen.revealed.filter(ours)) if (!gone.delete(root)) extra.add(root);
    for (const root of rewritten.filter(ours)) if (![...extra].some((shown) => holds(shown, root))) swapped.add(root);
    for (const marker of seen.restyled)
      if (floats(marker) && !hasContent(marker) && strip && isNear(strip, marker, 1)) markers.add(marker);
    const roots = outermost([...extra, ...swapped].filter((root) => probe.sight.shows(root)));
    if (!roots.length && !gone.size) continue;
    const marked = tabs.filter(
      (other) => other.isConnected && (other === tab || other === plan.chosen || (!plan.chosen && tabs.length < 12)),
    );
    const looks = [...marked.flatMap(looksOfControl), ...[...markers].flatMap(looksOfMarker)];
    const view: View = { control: tab, hovers, panels: [], hides: [...gone], looks };
    plan.views.push(view);
    const control = probe.current(tab) ?? live;
    await probe.record(view, { control, roots, swapped: [...swapped], onPhone: probe.onPhone }, area);
  }
  plan.chosen ??= tabs.find((tab) => !plan.views.some((view) => view.control === tab));
  const first = plan.chosen && probe.current(plan.chosen);
  if (first && (first.localName === "label" || (plan.views.length && !overdue())))
    await choose(probe, isLink(first) && isHovered(first) ? pointAt : press, first);
}
