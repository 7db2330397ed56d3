// What the steps know about this document.

export const realNow = performance.now.bind(performance);
export const realTimeout = setTimeout.bind(window);
export const cancelRealTimeout = clearTimeout.bind(window);
export const isTop = window === window.top;

/** The page loads by itself, is then scrolled, then clicked, and at last stopped so that it can be changed. */
export type Phase = "loading" | "scrolling" | "clicking" | "stopped";

export interface Warning {
  code: string;
  args: string[];
}

export const page = {
  phase: "loading" as Phase,
  /** The end of the running step, by realNow. */
  deadline: Infinity,
  /** Whether the step has met its deadline, and so left something undone. One that only ends late has not. */
  ranOut: false,
  warnings: [] as Warning[],
  reworked: false,
  /** Whether this is the page that the person started from. */
  isStart: false,
  /** Changes that the page's scripts would undo or trip over, made once they are stopped. */
  edits: [] as (() => void)[],
};

export function overdue(): boolean {
  const late = realNow() >= page.deadline;
  page.ranOut ||= late;
  return late;
}

export function warn(code: string, ...args: string[]): void {
  if (page.warnings.length < 50) page.warnings.push({ code: `capture_${code}`, args });
}

/** Plans a change for when the page has stopped. */
export function edit(change: () => void): void {
  page.reworked = true;
  page.edits.push(change);
}

/** Gives a promise's value, or undefined once the time or the step is over. */
export function within<T>(milliseconds: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const timer = realTimeout(
      () => (overdue(), resolve(undefined)),
      Math.min(milliseconds, page.deadline - realNow() + 1, 60_000),
    );
    const end = (value?: T) => {
      cancelRealTimeout(timer);
      resolve(value);
    };
    promise.then(end, () => end());
  });
}

const channel = new MessageChannel();
const post = channel.port2.postMessage.bind(channel.port2);
const waiting: (() => void)[] = [];
channel.port1.onmessage = () => waiting.shift()?.();

/** Lets the tasks that are queued run. */
export function tick(): Promise<void> {
  return new Promise((resolve) => {
    waiting.push(resolve);
    post(0);
  });
}
