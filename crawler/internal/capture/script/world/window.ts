// Changes the window's width, and tells the page, which a tab that is not painted never does.

import { resizeWindow } from "./host";
import { page, realNow, realTimeout } from "./page";
import { wrap } from "./patch";

/** The page's media queries, each with what it last said. */
const queries = new Map<MediaQueryList, boolean>();
// eslint-disable-next-line @typescript-eslint/unbound-method -- kept so that ours does not count as a listener of the page's
const listen = EventTarget.prototype.addEventListener;
const phoneAtMost = 500;

export const isPhoneWide = (): boolean => innerWidth <= phoneAtMost;

/** Gives the page's own media queries that have begun to match. */
export async function setWidth(to: "phone" | "desktop"): Promise<string[]> {
  const isThere = () => isPhoneWide() === (to === "phone");
  if (isThere()) return [];
  await resizeWindow(to);
  for (const end = realNow() + 3000; !isThere();) {
    if (realNow() > end) throw new Error("The window kept its width.");
    await new Promise((resume) => realTimeout(resume, 2));
  }
  if (page.phase === "stopped") return [];
  const changed = [...queries].filter(([query, matched]) => query.matches !== matched).map(([query]) => query);
  dispatchEvent(new Event("resize"));
  for (const query of changed) {
    queries.set(query, query.matches);
    query.dispatchEvent(new MediaQueryListEvent("change", { media: query.media, matches: query.matches }));
  }
  return changed.map(({ matches, media }) => (matches ? media : `not all and ${media.replace(/^.*?\(/, "(")}`));
}

/** What we do to the stopped page must not set its scripts off again. */
function silenceOnceStopped(event: Event): void {
  if (page.phase === "stopped") event.stopImmediatePropagation();
}

export function installWindow(): void {
  wrap(window, "matchMedia", (call) => {
    const query = call();
    listen.call(query, "change", silenceOnceStopped);
    if (queries.size < 500 && query.media.includes("width")) queries.set(query, query.matches);
    return query;
  });
  for (const name of ["resize", "scroll", "toggle", "close", "blur", "focusout", "transitionend"])
    addEventListener(name, silenceOnceStopped, true);
}
