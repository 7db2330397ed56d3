// The page's timers run on this clock, which jumps ahead when nothing else is pending. So a two-second pause
// costs nothing, and a slow network never trips one of the page's time-outs.

import { guarded, wrap } from "./patch";
import { cancelRealTimeout, page, realNow, realTimeout, tick } from "./page";

/** Timers that set one another, as an interval or an animation loop does. */
export interface Chain {
  /** The round of waiting in which it began. */
  born: number;
  /** The last round in which it ran, and how often it ran there. */
  round: number;
  runs: number;
  /** Real milliseconds that its last run took. */
  cost: number;
}

export interface Timer {
  id: number;
  run: () => unknown;
  due: number;
  delay: number;
  kind: "once" | "interval" | "frame";
  depth: number;
  chain: Chain;
}

export const clock = { skew: 0, round: 0, timers: new Map<number, Timer>() };
export const now = (): number => realNow() + clock.skew;

let lastID = 1_000_000; // clear of the ids of real timers
let running: Timer | undefined;
let pump: number | undefined;
let pumpDue = Infinity;

export const insideTimer = (): boolean => running !== undefined;

function add(run: () => unknown, wait: number, kind: Timer["kind"]): number {
  const depth = running ? running.depth + 1 : 0;
  const chain = running?.chain ?? { born: clock.round, round: clock.round, runs: 0, cost: 0 };
  // An animation that is costly to draw gets fewer frames.
  const delay =
    kind === "frame"
      ? Math.min(250, Math.max(16, chain.cost * 20))
      : Math.max(wait || 0, depth > 4 || kind === "interval" ? 4 : 0);
  const timer = { id: ++lastID, run, due: now() + delay, delay, kind, depth, chain };
  if (page.phase !== "stopped") clock.timers.set(timer.id, timer);
  if (isPrompt(timer) && timer.due < pumpDue) arm(timer.due);
  return timer.id;
}

export function earliest(admits: (timer: Timer) => boolean): Timer | undefined {
  let first: Timer | undefined;
  for (const timer of clock.timers.values()) if ((!first || timer.due < first.due) && admits(timer)) first = timer;
  return first;
}

/** Moves the clock to a timer and runs it. */
export async function fire(timer: Timer): Promise<void> {
  clock.skew += Math.max(0, timer.due - now());
  if (timer.kind === "interval") {
    timer.due = now() + timer.delay;
    timer.depth++;
  } else {
    clock.timers.delete(timer.id);
  }
  const { chain } = timer;
  chain.runs = chain.round === clock.round ? chain.runs + 1 : 1;
  chain.round = clock.round;
  running = timer;
  const began = realNow();
  guarded(timer.run);
  chain.cost = realNow() - began;
  await tick(); // what its promises go on to set belongs to its chain
  if (running === timer) running = undefined;
}

/** Short timers also run in real time while the page loads, since its scripts count on their order. */
const isPrompt = (timer: Timer): boolean => page.phase === "loading" && timer.delay <= 50 && timer.depth < 8;

function arm(due: number): void {
  cancelRealTimeout(pump);
  pumpDue = due;
  pump = realTimeout(() => void runPrompt(), due - now());
}

async function runPrompt(): Promise<void> {
  pumpDue = -Infinity;
  let timer = earliest(isPrompt);
  for (; timer && timer.due <= now() + 1; timer = earliest(isPrompt)) await fire(timer);
  pumpDue = Infinity;
  if (timer) arm(timer.due);
}

export function installClock(): void {
  const evaluate = window.eval; // old pages hand their timers text to run
  const callback = (handler: TimerHandler, args: unknown[]) => (): unknown =>
    typeof handler === "function" ? Reflect.apply(handler, window, args) : evaluate(String(handler));
  wrap(window as Window, "setTimeout", (_, __, [handler, wait, ...args]) =>
    add(callback(handler, args), Number(wait), "once"),
  );
  wrap(window as Window, "setInterval", (_, __, [handler, wait, ...args]) =>
    add(callback(handler, args), Number(wait), "interval"),
  );
  wrap(window, "requestAnimationFrame", (_, __, [draw]) => add(() => draw(now()), 0, "frame"));
  wrap(window, "requestIdleCallback", (_, __, [work]) =>
    add(() => work({ didTimeout: false, timeRemaining: idleTime() }), 1, "once"),
  );
  for (const name of ["clearTimeout", "clearInterval", "cancelAnimationFrame", "cancelIdleCallback"] as const) {
    wrap(window as Window, name, (_, __, [id]) => void clock.timers.delete(Number(id)));
  }
  if ("webkitRequestAnimationFrame" in window)
    window.webkitRequestAnimationFrame = window.requestAnimationFrame.bind(window);

  wrap(Performance.prototype, "now", (call) => call() + clock.skew);
  wrap(Date, "now", (call) => call() + Math.round(clock.skew));
  const today = Date.now;
  window.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (target, args, derived) => Reflect.construct(target, args.length ? args : [today()], derived) as Date,
  });
}

function idleTime(): () => number {
  const end = realNow() + 50;
  return () => Math.max(0, end - realNow());
}
