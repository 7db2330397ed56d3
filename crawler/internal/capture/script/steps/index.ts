// Capture, as an ordered list of steps. A step that fails or runs out of time leaves a warning, and the rest still run.

import { select } from "../dom";
import { freezeCanvases } from "../freeze/canvases";
import { serialize } from "../freeze/markup";
import { freezeSheets } from "../freeze/sheets";
import { freezeAnimations, freezeForms, freezeSlots } from "../freeze/state";
import { restoreServed, type Summary } from "../usable/served";
import { changes, stopWatching } from "../world/changes";
import { clock } from "../world/clock";
import { guards } from "../world/guards";
import { makeFile, sendWarnings } from "../world/host";
import { notes } from "../world/notes";
import { page, realNow, warn, type Warning } from "../world/page";
import { sharePreferences } from "../world/preferences";
import { refuseConsent, type Answer } from "./consent";
import { buildControls, tryControls, tryPhone } from "./controls";
import { captureFrames, freezeFrames, type FrozenFrame } from "./frames";
import { contentHeight, letScroll } from "./heights";
import { wakeLazyFiles } from "./lazy";
import { load, loaded } from "./load";
import { freezeMedia, streams } from "./media";
import { loadMore } from "./more";
import { removeOverlays } from "./overlays";
import { scrollThrough } from "./scroll";
import { freeScrollers } from "./scrollers";
import { linkSections } from "./sections";
import { awaitDownload } from "./waiting";

interface Step {
  name: string;
  /** The most milliseconds that it may take. */
  limit: number;
  run: () => void | Promise<void>;
}

/** What the program asks for. */
interface Order {
  /** Milliseconds for all the steps that wait, and by how much each step's own limit is multiplied. */
  budget: number;
  patience: number;
  /** The most characters of markup. */
  largest: number;
  served?: Summary;
  notes: Record<string, string>;
  isStart?: boolean;
  /** Asks for a consent page to be answered, and not captured. */
  refusesConsent?: boolean;
}

let order: Order = { budget: 0, patience: 1, largest: Infinity, notes: {} };

const loadLimit = 20_000;

/** These work with the running page, and share what is left of its time. */
const liveSteps: Step[] = [
  { name: "waiting page", limit: 4000, run: awaitDownload },
  { name: "overlays", limit: 1000, run: removeOverlays },
  { name: "scroll", limit: 9000, run: scrollThrough },
  { name: "load more", limit: 9000, run: loadMore },
  { name: "late overlays", limit: 1000, run: removeOverlays },
  { name: "scrollers", limit: 1000, run: freeScrollers },
  { name: "frames", limit: 8000, run: captureFrames },
  // These two leave the page pressed and narrow, until "switches" has put it back.
  { name: "controls", limit: 12_000, run: tryControls },
  { name: "phone", limit: 8000, run: tryPhone },
];

/** These change the stopped page, and always run. */
const finalSteps: Step[] = [
  { name: "switches", limit: 4000, run: buildControls },
  { name: "animations", limit: 1000, run: freezeAnimations },
  { name: "edits", limit: 2000, run: applyEdits },
  { name: "served text", limit: 2000, run: () => restoreServed(order.served) },
  { name: "section links", limit: 1000, run: linkSections },
  { name: "lazy files", limit: 1000, run: wakeLazyFiles },
  { name: "media", limit: 1000, run: freezeMedia },
  { name: "forms", limit: 1000, run: freezeForms },
  { name: "slots", limit: 1000, run: freezeSlots },
  { name: "styles", limit: 2000, run: freezeSheets },
  { name: "canvases", limit: 3000, run: freezeCanvases },
  { name: "frozen frames", limit: 1000, run: freezeFrames },
];

function applyEdits(): void {
  for (const change of page.edits) {
    try {
      change();
    } catch (error) {
      warn("step_failed", "step", "edits", "cause", String(error));
    }
  }
}

async function run({ name, limit, run }: Step, end: number): Promise<void> {
  Object.assign(page, { deadline: Math.min(realNow() + limit * order.patience, end), ranOut: false });
  try {
    await run();
  } catch (error) {
    warn("step_failed", "step", name, "cause", String(error));
  }
}

let loading: Promise<void> | undefined;

export function startLoading(end = Infinity): Promise<void> {
  page.deadline = Math.min(loading ? page.deadline : realNow() + loadLimit * order.patience, end);
  return (loading ??= load());
}

async function rework(end: number): Promise<string> {
  for (const step of liveSteps) {
    const { length } = page.warnings;
    const hadTime = realNow() < end;
    await run(step, end);
    if (hadTime && page.ranOut && page.warnings.length === length) warn("step_cut_short", "step", step.name);
  }
  stop();
  for (const step of finalSteps) await run(step, Infinity);
  return serialize();
}

function stop(): void {
  page.phase = "stopped";
  clock.timers.clear();
  stopWatching();
}

export interface Report {
  html?: string;
  tooBig?: boolean;
  redirectTo?: string;
  answer?: Answer;
  cookies: string[];
  frames?: number;
  reworked?: boolean;
  warnings?: Warning[];
  notes?: Record<string, string>;
}

/** Captures the top document. */
export async function capture(asked: Order): Promise<Report> {
  order = asked;
  notes.known = order.notes;
  const end = realNow() + order.budget;
  const { cookies } = guards;
  page.isStart = !!order.isStart;
  if (order.isStart || order.refusesConsent) sharePreferences();
  await startLoading(end);
  if (order.refusesConsent) {
    page.phase = "loading"; // the site must hear the answer, and the browser keep it
    const answer = await refuseConsent();
    stop();
    return { answer, cookies };
  }
  if (loaded.redirectTo) {
    stop();
    return { redirectTo: loaded.redirectTo, cookies };
  }
  const html = await rework(end);
  window.name = ""; // it would outlast the page
  if (html.length > order.largest) return { tooBig: true, cookies };
  return {
    html,
    cookies,
    frames: select("iframe,frame").length,
    reworked: page.reworked,
    warnings: page.warnings,
    notes: notes.added,
  };
}

/** Whether a frame shows nothing but what its address serves, so that it is best saved from there. */
function isAsServed(address: string): boolean {
  if (!/html/.test(document.contentType) || location.protocol === "chrome-error:") return true;
  if (location.href === "about:blank") return !document.body?.firstChild;
  if (!/^https?:/.test(address) || !/^https?:/.test(location.href)) return false;
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const hasScripts = document.scripts.length > 0 || document.querySelector("[onload],iframe,frame") !== null;
  return (entry?.responseStatus ?? 200) >= 400 || (!hasScripts && changes.count === 0);
}

let frozen: Promise<FrozenFrame> | undefined;

/** Captures this document for the one that frames it. `address` is what that document asked for. */
export function freezeFrame(budget: number, address: string): Promise<FrozenFrame> {
  const freeze = async (): Promise<FrozenFrame> => {
    const end = realNow() + budget;
    await startLoading(end);
    const players = select<HTMLMediaElement>("video,audio");
    const streaming = players.some((player) => streams(player) || !(player.src || player.querySelector("source")));
    const height = contentHeight();
    if (isAsServed(address)) return { file: "", streams: streaming, extent: { height, grew: false } };
    page.edits.push(letScroll);
    const base = /^https?:/.test(loaded.asked) ? loaded.asked : document.baseURI;
    const file = await makeFile(await rework(end), "text/html", base.replace(/#.*/, ""));
    const warnings = page.warnings.map(
      ({ code, args }) => `{"code":"${code}","args":[${args.map((arg) => JSON.stringify(arg)).join()}]}`,
    );
    if (warnings.length) await sendWarnings(`{"warnings":[${warnings.join()}]}`);
    return { file, streams: streaming, extent: { height: contentHeight(), grew: contentHeight() > height } };
  };
  return (frozen ??= freeze().catch(() => ({ file: "", streams: false })));
}
