// Waits until the page has nothing more to do: no request, no work under way and no timer worth running.

import { changes, flushChanges, unwatched } from "./changes";
import { clock, earliest, fire, now, type Timer } from "./clock";
import { networkIdle } from "./host";
import { overdue, realNow, tick, within } from "./page";
import { paint } from "./paint";
import { begin, trackNewScripts, work } from "./work";

export interface Patience {
  /** The longest timer that is waited for. */
  reach: number;
  /** How far the clock may jump in all. */
  horizon: number;
  /** The longest pause of an interval that is waited for. */
  interval: number;
  /** Whether loops that began earlier run on as new ones do, rather than a few times. */
  oldLoops: boolean;
  /** Whether to ask about the network even if the page gave no sign of using it. */
  thorough: boolean;
}

export const whileLoading: Patience = { reach: 2100, horizon: 6500, interval: 2100, oldLoops: true, thorough: true };
export const afterScroll: Patience = { reach: 2100, horizon: 3000, interval: 500, oldLoops: false, thorough: false };
export const afterClick: Patience = { reach: 1600, horizon: 2500, interval: 250, oldLoops: false, thorough: true };

/** Real milliseconds that loops may take in one round. */
const loopBudget = 700;
/** Answers in a row that may add nothing to the page before it is taken to be polling. */
const mostIdleAnswers = 25;

const network = { finished: 0, requestSigns: -1 };
const preloaded = new Set<string>();

/** Lets queued tasks run until they stop queueing more. */
async function drain(): Promise<void> {
  const began = realNow();
  for (let quiet = 0, busy = 0; quiet < 2 && !overdue();) {
    const { activity } = work;
    const { count } = changes;
    await tick();
    if (busy < 50) paint(); // an observer can keep itself busy for ever
    flushChanges();
    quiet = activity === work.activity && count === changes.count ? quiet + 1 : 0;
    if (!quiet && ++busy > 50 && realNow() - began > 2000) return;
  }
}

const nextChange = (patience: number): Promise<unknown> =>
  within(patience, new Promise<void>((resolve) => (work.changed = resolve)));

/** Waits for one piece of work under way, and says whether there was any. */
async function awaitWork(): Promise<boolean> {
  trackNewScripts();
  let longest = 0;
  for (const entry of work.pending) {
    longest = Math.max(longest, entry.until - realNow());
    if (entry.until <= realNow()) work.pending.delete(entry);
  }
  if (longest > 0) await nextChange(longest);
  return longest > 0;
}

/** No event tells when a module that import() fetched is ready to run, but a preload of it loads at that moment. */
function trackModules(addresses: string[]): void {
  const inMarkup = new Set(
    [...document.querySelectorAll<HTMLScriptElement>("script[src]:not([type=module])")].map((script) => script.src),
  );
  for (const address of addresses.slice(-20)) {
    if (inMarkup.has(address)) continue;
    const link = document.createElement("link");
    const end = begin();
    link.onload = link.onerror = () => (unwatched(() => link.remove()), end());
    Object.assign(link, { rel: "modulepreload", href: address });
    preloaded.add(address);
    unwatched(() => document.head?.append(link));
  }
}

/** Waits for the network, and says whether anything came. */
async function awaitNetwork(fresh: boolean, tries = 3): Promise<boolean> {
  network.requestSigns = work.requestSigns;
  const idle = await within(Infinity, networkIdle(fresh));
  if (!idle) return false;
  const came = idle.finished !== network.finished;
  network.finished = idle.finished;
  if (idle.modules) trackModules(idle.modules.filter((address) => !preloaded.has(address)));
  if (work.requests > idle.ignored) {
    // Either the answer is on its way here, or our question overtook the request and must be put again.
    const { activity } = work;
    await nextChange(250);
    return came || activity !== work.activity || (tries > 1 && awaitNetwork(false, tries - 1));
  }
  return came;
}

class Round {
  private readonly skew = clock.skew;
  private loopCost = 0;
  private lastContent = { count: changes.content, at: -Infinity };

  constructor(private readonly patience: Patience) {}

  private readonly admits = (timer: Timer): boolean => {
    const { reach, horizon, interval, oldLoops } = this.patience;
    const spent = clock.skew - this.skew + Math.max(0, timer.due - now());
    const loops = timer.depth >= 4 || timer.kind === "interval";
    if (timer.delay > (loops ? interval : reach) || spent > horizon) return false;
    if (timer.chain.born < clock.round && !oldLoops)
      return timer.delay <= interval && (timer.chain.round < clock.round || timer.chain.runs < 3);
    if (!loops) return true;
    // Past the reach, a loop goes on only while it types or counts.
    return this.loopCost < loopBudget && (spent <= reach || (timer.delay <= 250 && now() - this.lastContent.at < 500));
  };

  /** Runs the next timer, and says whether there was one. */
  async advance(): Promise<boolean> {
    const timer = earliest(this.admits);
    if (!timer) return false;
    const began = realNow();
    await fire(timer);
    flushChanges();
    const hasContent = changes.content !== this.lastContent.count;
    if (hasContent) this.lastContent = { count: changes.content, at: now() };
    // Work done in slices builds the page, and is no loop to be cut short.
    if (timer.depth >= 4 && !(hasContent && timer.delay <= 4)) this.loopCost += realNow() - began;
    return true;
  }
}

const size = (): number => document.getElementsByTagName("*").length;

export async function waitForQuiet(patience: Patience): Promise<void> {
  const round = new Round(patience);
  let fresh = true;
  let idleAnswers = 0;
  let largest = 0;
  // What import() or a style sheet asks for leaves no sign here, so after the page has run, only the program knows.
  let hasRun = patience.thorough;
  const ask = async (): Promise<boolean> => {
    const came = idleAnswers < mostIdleAnswers && (await awaitNetwork(fresh));
    fresh = hasRun = false;
    if (!came) return false;
    paint(true);
    idleAnswers = size() > largest ? 0 : idleAnswers + 1;
    largest = Math.max(largest, size());
    work.requestSigns++;
    return true;
  };
  while (!overdue()) {
    await drain();
    // The clock stands still while a request is open.
    if (work.requestSigns !== network.requestSigns && (await ask())) continue;
    if (idleAnswers < mostIdleAnswers && (await awaitWork())) hasRun = true;
    else if (await round.advance()) hasRun ||= patience.thorough;
    else if (!hasRun || !(await ask())) break;
  }
  clock.round++;
}
