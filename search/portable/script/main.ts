import { element, hitElement } from "./hit";
import { language, say } from "./messages";
import { type Answer, Engine } from "./search";
import { Shards } from "./shards";

function part<Kind extends HTMLElement>(selector: string, kind: new () => Kind): Kind {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the search page lacks ${selector}`);
  return found;
}

const input = part("#query", HTMLInputElement);
const status = part("#status", HTMLElement);
const tips = part("#tips", HTMLElement);
const list = part("#hits", HTMLElement);
const more = part("#more", HTMLButtonElement);
const engine = Shards.open().then((shards) => new Engine(shards));
let running = new AbortController();

function translate(): void {
  document.documentElement.lang = language.locale;
  document.documentElement.dir = language.direction;
  document.title = [say("heading"), document.title].filter(Boolean).join(" · ");
  part("#heading", HTMLElement).textContent = say("heading");
  part("#contents", HTMLElement).textContent = say("contents");
  input.placeholder = say("placeholder");
  more.textContent = say("more");
  tips.append(element("dt", say("phraseExample")), element("dd", say("phraseTip")));
  tips.append(element("dt", say("withoutExample")), element("dd", say("withoutTip")));
}

function show(answer: Answer, text: string, signal: AbortSignal): void {
  list.append(...answer.hits.slice(list.children.length).map(hitElement));
  const count = say(answer.estimated ? "foundAbout" : "found", { count: answer.total });
  const found = answer.corrected ? say("corrected", { text: answer.corrected, found: count }) : count;
  status.textContent = answer.hits.length > 0 ? found : text.trim() ? say("none") : say("ready");
  tips.hidden = answer.hits.length > 0;
  more.hidden = !answer.hasMore;
  more.onclick = () => {
    more.onclick = null;
    void whileBusy(signal, async () => {
      const shown = answer.hits.length;
      await answer.readMore(signal);
      if (signal.aborted) return;
      show(answer, text, signal);
      list.children[shown]?.querySelector("a")?.focus();
    });
  };
}

async function whileBusy(signal: AbortSignal, work: () => Promise<void>): Promise<void> {
  list.setAttribute("aria-busy", "true");
  try {
    await work();
  } catch (error) {
    if (!signal.aborted)
      status.textContent = say("broken", { file: error instanceof Error ? error.message : "sitekeep-search" });
  }
  if (!signal.aborted) list.setAttribute("aria-busy", "false");
}

function search(typing: boolean): void {
  running.abort();
  const { signal } = (running = new AbortController());
  const text = input.value;
  void whileBusy(signal, async () => {
    const answer = await (await engine).search(text, typing, signal);
    if (signal.aborted) return;
    list.replaceChildren();
    show(answer, text, signal);
    remember(text, typing);
  });
}

/** Keeps the query in the address, so that Back returns to the same results. */
function remember(text: string, typing: boolean): void {
  try {
    history.replaceState(typing, "", `?q=${encodeURIComponent(text.slice(0, 500))}`);
  } catch {
    // Some browsers refuse this on a page opened from disk, and the search works without it.
  }
}

function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops: HTMLElement[] = [input, ...Array.from(list.querySelectorAll("a"))];
  const from = stops.findIndex((stop) => stop === document.activeElement);
  if (!step || event.isComposing || from < 0) return;
  event.preventDefault();
  stops[from + step]?.focus();
}

translate();
input.addEventListener("input", (event) => {
  if (!(event instanceof InputEvent && event.isComposing)) search(true);
});
input.addEventListener("compositionend", () => {
  search(true);
});
part("form", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  search(false);
});
document.addEventListener("keydown", moveFocus);
input.value = new URLSearchParams(location.search).get("q") ?? "";
search(history.state === true);
