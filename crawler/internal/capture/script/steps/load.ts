// Lets the page build itself, and notes where it then stands.

import { textOf } from "../dom";
import { findShadows, watchDocument } from "../world/changes";
import { guards, replaceAddress } from "../world/guards";
import { overdue, page, tick, warn, within } from "../world/page";
import { waitForQuiet, whileLoading } from "../world/quiet";
import { work } from "../world/work";

export const loaded = {
  /** The address that was asked for, and the one that the page had given itself once it was loaded. */
  asked: location.href,
  address: location.href,
  title: "",
  redirectTo: "",
};

/** Less text than this is a placeholder. */
const nearlyEmpty = 30;
/** With more text than this, a page that later forwards its reader is worth keeping for itself. */
const worthKeeping = 500;

const textLength = (most: number): number => (document.body ? textOf(document.body, most).length : 0);

function isUnfinished(): boolean {
  const showsSomething = () =>
    textLength(nearlyEmpty) >= nearlyEmpty || document.querySelector("img,canvas,svg,video,iframe,frame");
  return !guards.departure && (!showsSomething() || !!document.querySelector("[aria-busy=true]"));
}

async function awaitLoadEvent(): Promise<void> {
  if (document.readyState === "complete") return;
  const complete = new Promise((resolve) =>
    document.addEventListener("readystatechange", () => document.readyState === "complete" && resolve(0)),
  );
  await within(Infinity, complete);
  await tick();
}

/** Speed-up plug-ins hold every script back until the visitor stirs. */
function wakeHeldScripts(): boolean {
  if (
    !document.querySelector(
      "script[type*=lazy i],script[type*=delay i],script[type*=litespeed i],script[data-src]:not([type='text/plain'])",
    )
  )
    return false;
  for (const name of ["mousemove", "mouseover", "keydown", "touchstart", "wheel"])
    document.body?.dispatchEvent(new Event(name, { bubbles: true }));
  return true;
}

export async function load(): Promise<void> {
  await awaitLoadEvent();
  watchDocument();
  await waitForQuiet(whileLoading);
  if (wakeHeldScripts()) await waitForQuiet(whileLoading);
  if (isUnfinished()) {
    // A page with nothing to show yet is worth a slow answer or a long timer.
    if (work.requests > 0) await within(Infinity, new Promise<void>((resolve) => (work.changed = resolve)));
    await waitForQuiet({ ...whileLoading, reach: 6100, horizon: 10_000, interval: 1100 });
  }
  if (overdue()) warn("still_loading");
  if (document.contentType !== "text/html" && document.querySelector("parsererror"))
    throw new SyntaxError("The page is not well-formed XHTML.");

  const { departure } = guards;
  if (
    departure?.leaves &&
    departure.address !== loaded.asked &&
    (!departure.late || textLength(worthKeeping) < worthKeeping)
  )
    loaded.redirectTo = departure.address;
  // A page that only sets a cookie and reloads has its content the second time.
  if (guards.reloads && guards.cookies.length && textLength(nearlyEmpty) < nearlyEmpty)
    loaded.redirectTo ||= loaded.asked;
  Object.assign(loaded, { address: location.href, title: document.title });
  page.phase = "scrolling";
  findShadows();
}

/** Undoes what scrolling and clicking did to the address, by which the page's relative addresses are resolved. */
export function restoreAddress(address = loaded.address): void {
  if (location.href !== address && /^https?:/.test(address)) replaceAddress(address);
}
