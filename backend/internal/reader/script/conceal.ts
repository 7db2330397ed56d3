// Text in a closed tab or fold is part of the page. With no script, only a checkbox, a radio button or a summary opens it.
import { ancestorsOf } from "./frames";

const mostTrials = 60;
const switches = "input:is([type=checkbox], [type=radio])";

function hidesItsContent(box: Element): boolean {
  const { display, opacity, overflowY } = getComputedStyle(box);
  if (display === "none" || opacity === "0" || box.getAttribute("hidden") === "until-found") return true;
  if (overflowY === "visible" || ["inline", "contents"].includes(display)) return false;
  return box !== box.ownerDocument.body && box.parentNode !== box.ownerDocument && box.clientHeight <= 1;
}

/** The outermost element that keeps a node from being seen, if any. `known` spares work when many are asked about. */
export function concealerOf(node: Node, known = new Map<Element, boolean>()): Element | undefined {
  const boxes = ancestorsOf(node).reverse();
  const isInvisible = (box: Element | undefined): boolean => !!box && getComputedStyle(box).visibility !== "visible";
  const invisible = isInvisible(boxes.at(-1));
  return boxes.find((box, i) => {
    if (box.matches("details:not([open])") && boxes[i + 1]?.localName !== "summary") return true;
    if (!known.has(box)) known.set(box, hidesItsContent(box));
    return known.get(box) === true || (invisible && isInvisible(box));
  });
}

const isPanel = (box: Element): boolean =>
  box.matches("details, [data-sitekeep-panel], [data-sitekeep-switch], [role=tabpanel], [hidden=until-found]");

/** Guesses whether a reader could open it. To be sure takes trying, which is too slow to do for every match. */
export function mayOpen(concealer: Element): boolean {
  if (isPanel(concealer)) return !concealer.matches("[data-sitekeep-panel=phone]"); // that is a second copy of a menu
  if (concealer.hasAttribute("hidden") || (concealer as HTMLElement).style.display === "none") return false;
  const near = ancestorsOf(concealer).slice(0, 3);
  const isLarge = !["a", "span"].includes(concealer.localName);
  return isLarge && near.some((box) => !box.matches("html, body") && box.querySelector(switches));
}

/** The switch that capture gave a panel comes first, then those nearest in the tree, and of those the ones just before it. */
function switchesFor(panel: Element): HTMLInputElement[] {
  const found = new Set<HTMLInputElement>();
  const named = (panel.getRootNode() as Document).getElementById(panel.getAttribute("data-sitekeep-switch") ?? "");
  if (named) found.add(named as HTMLInputElement);
  for (const box of ancestorsOf(panel)) {
    const inputs = [...box.querySelectorAll<HTMLInputElement>(switches)].filter((input) => !panel.contains(input));
    const earlier = inputs.filter((input) => panel.compareDocumentPosition(input) & Node.DOCUMENT_POSITION_PRECEDING);
    for (const input of [...earlier.reverse(), ...inputs]) found.add(input);
    if (found.size >= mostTrials) break;
  }
  return [...found].slice(0, mostTrials);
}

function finishTransitions(page: Document): void {
  for (const animation of page.getAnimations())
    if (animation.playbackRate !== 0 && animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
}

/** Tries each switch, and puts back those that don't help. */
function switchOn(panel: Element, helped: () => boolean): boolean {
  return switchesFor(panel).some((input) => {
    if (input.type === "radio" && input.checked) return false;
    const others = (input.getRootNode() as ParentNode).querySelectorAll<HTMLInputElement>("input[type=radio]:checked");
    const rival = [...others].find((other) => input.type === "radio" && other.name === input.name);
    input.checked = !input.checked;
    if (helped()) return true;
    input.checked = !input.checked;
    if (rival) rival.checked = true;
    return false;
  });
}

function force(box: Element): void {
  const { style } = box as HTMLElement;
  const shown = { visibility: "visible", opacity: "1", height: "auto", "max-height": "none", overflow: "visible" };
  box.removeAttribute("hidden");
  if (getComputedStyle(box).display === "none") style.setProperty("display", "revert", "important");
  for (const [name, value] of Object.entries(shown)) style.setProperty(name, value, "important");
}

/** Opens whatever a node is in, and reports whether it shows. With `insist`, what no switch opens is shown all the same. */
export function unfold(node: Node, insist: boolean): boolean {
  for (let concealer = concealerOf(node); concealer; concealer = concealerOf(node)) {
    const closed = concealer;
    const helped = (): boolean => {
      finishTransitions(closed.ownerDocument);
      const now = concealerOf(node);
      return !now || (now !== closed && closed.contains(now));
    };
    if (closed.matches("details:not([open])")) closed.setAttribute("open", "");
    else if (!switchOn(closed, helped)) {
      if (insist || isPanel(closed)) force(closed);
      if (!helped()) return false;
    }
  }
  return true;
}
