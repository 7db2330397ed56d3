// Text that a script shows while something is pointed at or has the focus: tooltips, annotations and footnotes.

import { childrenOf, create, hasContent, holds, isElement, labelOf, lineage, textOf, tidy } from "../dom";
import { copyOf } from "../freeze/copy";
import { listened } from "../world/listeners";
import { notes } from "../world/notes";
import { overdue } from "../world/page";
import { isLink, kindOf } from "./controls";
import { pointAndFocus, pointAwayAndBlur } from "./press";
import { isIn, selectIn, withholding, type Area, type Probe } from "./probe";
import { isPopUp } from "./views";
import { addRule, anchorBelow, disarm, mark, markPanel } from "./wiring";

const hinted =
  "[aria-describedby],[data-tooltip],[data-tip],[data-tooltip-id],[data-tippy-content],[data-original-title]," +
  "[data-bs-original-title],[data-toggle=tooltip],[data-bs-toggle=tooltip],[onmouseover],[onmouseenter]," +
  "[data-state=closed]:not([aria-expanded]),:is(span,aside,abbr,dfn,sup,i)[tabindex='0']";
const longestLabel = 80;
const mostFailures = 2;

function findCandidates(probe: Probe, area: Area): HTMLElement[] {
  const all = new Set([...selectIn(area, hinted), ...listened.hovered]);
  return [...all].filter(
    (element): element is HTMLElement =>
      element instanceof HTMLElement &&
      isIn(area, element) &&
      !element.title &&
      !element.matches("input,select,textarea,label,label *,li,tr,[aria-expanded],[role=tab]") &&
      textOf(element, longestLabel + 1).length <= longestLabel &&
      !probe.leaves(element) &&
      !probe.working.has(element) &&
      !probe.pointedAt.has(element) &&
      probe.sight.shows(element) &&
      element.offsetHeight < 120,
  );
}

/** The innermost element that holds all of a tip's content. */
function coreOf(root: HTMLElement): HTMLElement {
  const [only, ...others] = childrenOf(root).filter(hasContent);
  const holdsAll =
    only && !others.length && !only.matches("a,img,ul,ol,table,pre,code") && textOf(only) === textOf(root);
  return holdsAll ? coreOf(only) : root;
}

async function readTip(probe: Probe, control: HTMLElement): Promise<Node[] | undefined> {
  probe.unpressed();
  await pointAndFocus(control);
  const records = probe.journal.news();
  const { revealed } = probe.sight.update(records);
  // A window without the focus matches no :focus rule, so a tip that was added may not show.
  const added = records.flatMap(({ addedNodes }) => [...addedNodes].filter(isElement));
  const tip = [...revealed, ...added].find(
    (root) =>
      root.isConnected &&
      !holds(root, control) &&
      !root.matches("style,script") &&
      textOf(root, 1) &&
      (isPopUp(root) || holds(control, root)),
  );
  const content = tip && [...copyOf(coreOf(tip)).childNodes];
  if (records.length) await probe.observe(pointAwayAndBlur, control);
  return content;
}

export async function tryTips(probe: Probe, area: Area): Promise<void> {
  /** For each kind, the attribute that its tips were seen to come from. */
  const sources = new Map<string, string>();
  for (const control of findCandidates(probe, area)) {
    probe.pointedAt.add(control);
    const kind = `tip ${kindOf(control)}`;
    const written = tidy(control.getAttribute(sources.get(kind) ?? "sitekeep-none"));
    let content: Node[] | undefined = written ? [new Text(written)] : undefined;
    if (!content) {
      if (probe.failures.of(kind) >= mostFailures || overdue()) continue;
      const label = labelOf(control);
      // The same words on another page of the site have no tip either.
      if (!label || !notes.get(`${kind} ${label}`)) content = await withholding(true, () => readTip(probe, control));
      probe.failures.note(kind, !!content);
      if (!content && label) notes.set(`${kind} ${label}`, "none");
      if (!content) continue;
    }
    const text = tidy(content.map((node) => node.textContent).join(""));
    const isPlain = !content.some((node) => isElement(node) && (node.matches("a,img") || node.querySelector("a,img")));
    const source = [...control.attributes].find(({ value }) => tidy(value) === text);
    if (source && isPlain) sources.set(kind, source.name);
    if (text === textOf(control)) continue;
    const inCopy = area.resolve(control);
    const nodes = content;
    // A tool's name is no reading matter.
    if (isPlain && !textOf(control, 1) && control.matches("a,button") && text.length < 40) {
      probe.found.titles.set(inCopy, text);
    } else {
      if (!control.matches("button,[role=button]")) probe.tried.add(control);
      probe.found.additions.push({ near: inCopy, build: () => buildTip(inCopy, nodes) });
    }
  }
}

function buildTip(control: HTMLElement, content: Node[]): void {
  if (!control.isConnected) return;
  const page = lineage(control).map((above) => getComputedStyle(above).backgroundColor);
  const background = page.findLast((colour) => colour.startsWith("rgb(")) ?? "Canvas";
  const tip = create("span", {
    style:
      `box-sizing:border-box;width:max-content;max-width:min(92vw,26rem);max-height:60vh;overflow:auto;padding:8px 12px;z-index:1000;` +
      `border:1px solid #8888;border-radius:6px;box-shadow:0 2px 10px #0003;background:${background};color:${getComputedStyle(document.body).color};` +
      "font:14px/1.45 system-ui,sans-serif;text-align:start;text-indent:0;text-transform:none;white-space:normal;cursor:auto",
  });
  tip.append(...content.map((node) => copyOf(node)));
  markPanel(tip, "note");
  control.after(tip);
  if (!isLink(control)) {
    for (const link of [control, ...control.querySelectorAll<HTMLElement>("a")])
      if (link.getAttribute("href") === "#") disarm(link);
    control.tabIndex = 0;
  }
  const shown = mark(tip);
  addRule(tip, shown, { display: "none", position: "absolute" });
  addRule(tip, `:is(:hover,:focus-within) + ${shown},${shown}:is(:hover,:focus-within,:has(:target))`, {
    display: "inline-block",
  });
  anchorBelow(tip, control);
}
