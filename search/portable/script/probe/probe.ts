// The browser test adds this to the search page. It uses the page as a person would, and reports
// what it saw by going to the test's address, which needs no driver and so is the same in every browser.
import { Shards } from "../shards";
import { Scanner } from "../words";

declare const plan: { report: string; typed: string[]; texts: string[] };

const list = document.querySelector("#hits") ?? document.body;
const textsOf = (selector: string): string[] =>
  Array.from(document.querySelectorAll(selector), (found) => found.textContent);

async function seen(): Promise<object> {
  await new Promise<void>((resolve) => {
    const check = (): void => {
      if (list.getAttribute("aria-busy") === "false") resolve();
    };
    new MutationObserver(check).observe(list, { attributes: true });
    check();
  });
  const links = Array.from(list.querySelectorAll("a"), (link) => link.getAttribute("href"));
  return { links, marks: textsOf("mark"), titles: textsOf("#hits a"), status: textsOf("#status").join() };
}

async function probe(): Promise<object> {
  const screens = [await seen()];
  document.querySelector<HTMLElement>("#more")?.click();
  screens.push(await seen());
  for (const text of plan.typed) {
    const input = document.querySelector("input");
    if (input) input.value = text;
    input?.dispatchEvent(new InputEvent("input"));
    screens.push(await seen());
  }
  const scanner = new Scanner((await Shards.open()).manifest.simplified);
  const terms = plan.texts.map((text) =>
    scanner
      .words(text)
      .map(({ term, start, end }) => [term, ...scanner.parts(text.slice(start, end))].join("/"))
      .join(" "),
  );
  return { heading: textsOf("h1").join(), screens, terms };
}

void probe()
  .catch((error: unknown) => ({ error: String(error) }))
  .then((report) => {
    location.href = `${plan.report}?${encodeURIComponent(JSON.stringify(report))}`;
  });
