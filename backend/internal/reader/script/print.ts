import { ancestorsOf, mainView } from "./frames";
import { scrollerOf } from "./sight";

const unclipped = "display:block;position:static;height:auto;max-height:none;overflow:visible";

/** Prints all of the page: a panel that scrolls in the window's place is let out, and lazy pictures are loaded first. */
export async function printPage(): Promise<void> {
  const view = mainView();
  const page = view.document;
  const scroller = scrollerOf(view);
  const clipping = scroller === page.scrollingElement ? [] : [scroller, ...ancestorsOf(scroller)];
  for (const box of clipping) box.setAttribute("data-sitekeep-clips", "");
  const style = page.getElementById("sitekeep-print") ?? page.documentElement.appendChild(page.createElement("style"));
  style.id = "sitekeep-print";
  style.textContent =
    `@media print{:root{zoom:1!important}html,body{overflow:visible!important}pre{white-space:pre-wrap!important}` +
    `[data-sitekeep-clips][data-sitekeep-clips]{${unclipped.replaceAll(";", "!important;")}!important}}`;
  const pending = [...page.images].filter((picture) => !picture.complete);
  await Promise.allSettled(pending.map((picture) => Object.assign(picture, { loading: "eager" }).decode()));
  view.print();
}
