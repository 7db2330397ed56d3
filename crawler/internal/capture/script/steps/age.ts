// An age question is never answered for the reader. It stays in front of the page, and its "yes" works without scripts.

import { floats, force, labelOf, lineage, outermost, select, textOf } from "../dom";
import { pattern } from "../recipe";
import { pressables } from "../usable/controls";
import { topLayer } from "../usable/dialogs";
import type { Sight } from "../usable/sight";
import { coversWindow } from "../usable/views";
import { addRule, cover, disarm, mark, stateInput, surfacesOf, writeRules } from "../usable/wiring";
import { notes } from "../world/notes";
import { page } from "../world/page";

const asksAge = pattern("asksAge");
const confirmsAge = pattern("confirmsAge");
const longestQuestion = 1200;
const askedAtStart = "age question";

const wholeWindow = {
  position: "fixed",
  inset: "0",
  margin: "0",
  padding: "20vh 10vw",
  width: "auto",
  height: "auto",
  "max-width": "none",
  overflow: "auto",
};

const groundOf = (box: HTMLElement): string =>
  lineage(box)
    .map((above) => getComputedStyle(above).backgroundColor)
    .find((colour) => colour.startsWith("rgb(")) ?? "Canvas";

const confirmersIn = (box: HTMLElement): HTMLElement[] =>
  outermost(
    [...pressables(), ...select("a,input[type=submit]")].filter(
      (button) => button !== box && box.contains(button) && labelOf(button).length < 60 && confirmsAge(labelOf(button)),
    ),
  ).filter((button) => !button.querySelector("a,button"));

export function findAgeQuestions(sight: Sight): HTMLElement[] {
  const inFront = [...sight.absolute].filter((box) => lineage(box, 4).includes(document.body));
  const asks = (box: HTMLElement) => {
    const text = textOf(box, longestQuestion);
    return text.length < longestQuestion && asksAge(text) && confirmersIn(box).length > 0;
  };
  const isInWay = (box: HTMLElement) => {
    const { top, bottom, left, right } = box.getBoundingClientRect();
    return left < innerWidth / 2 && right > innerWidth / 2 && top < innerHeight * 0.6 && bottom > innerHeight * 0.3;
  };
  // A question may also stand in the page's place, with the page hidden beside it.
  const besideHidden = [...sight.hidden]
    .filter((box) => lineage(box, 3).includes(document.body))
    .flatMap((box) => [box.previousElementSibling, box.nextElementSibling] as (HTMLElement | null)[])
    .filter((box) => box !== null)
    .filter((box) => sight.shows(box) && asks(box) && document.body.innerText.length < box.innerText.length + 100);
  const over = [...sight.fixed, ...inFront].filter((box) => sight.shows(box) && isInWay(box) && asks(box));
  return outermost([...over, ...besideHidden]);
}

/** As on the site, a reader who has passed the question on the first page doesn't meet it on every other. */
export function isLeftToReader(): boolean {
  if (page.isStart) notes.set(askedAtStart, "asked");
  return page.isStart || !notes.get(askedAtStart);
}

/** Gives what puts the question and its backdrops back, once the page behind them has been captured. */
export function keepQuestion(question: HTMLElement, backdrops: HTMLElement[]): () => void {
  const layers = [question, ...backdrops];
  const styles = layers.map((layer) => layer.getAttribute("style") ?? "");
  const wasModal = question.matches(":modal");
  const standsInPlace = !floats(question);
  const curtain = layers.find((layer) => floats(layer) && coversWindow(layer));
  return () => {
    layers.forEach((layer, i) => layer.setAttribute("style", styles[i] ?? ""));
    if (wasModal) {
      question.setAttribute("open", "");
      force(question, { position: "fixed", inset: "0", "z-index": topLayer });
    }
    // The page behind is shown now, where it may have been hidden or blurred.
    if (standsInPlace) force(question, { ...wholeWindow, "background-color": groundOf(question), "z-index": topLayer });
    else if (curtain) force(curtain, { position: "fixed", "backdrop-filter": "blur(24px)" });
    else force(question, { "box-shadow": "0 0 0 100vmax #333" });
    const buttons = confirmersIn(question);
    const input = stateInput("checkbox", "", labelOf(buttons[0] ?? question));
    for (const button of buttons) cover(surfacesOf(disarm(button)), { for: input.id });
    question.append(input);
    question.dataset.sitekeepPart = "furniture";
    addRule(question, `:root:has(#${input.id}:checked) ${mark(...layers)}`, { display: "none" });
    addRule(question, mark(...layers), { display: "none" }, "@supports not selector(:has(a))");
    writeRules();
  };
}
