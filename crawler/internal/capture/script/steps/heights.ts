// A frame such as a comment thread tells its page how tall it is. With the scripts gone, it must be as tall as it has become.

import { force, select } from "../dom";
import { page } from "../world/page";

/** The windows that have sent this one a message. */
const speakers = new WeakSet<MessageEventSource>();

export function listenForSpeakers(): void {
  addEventListener("message", ({ source }) => source && speakers.add(source), true);
}

/** Whether a frame with no height is waiting to be given one, where a counter's has no width either. */
export const awaitsHeight = (frame: HTMLElement): boolean => frame.offsetHeight <= 2 && frame.offsetWidth > 200;

export interface Extent {
  height: number;
  /** Whether our steps made it longer. */
  grew: boolean;
}

export function contentHeight(): number {
  const range = document.createRange();
  range.selectNodeContents(document.body ?? document.documentElement);
  const bottom = range.getBoundingClientRect().bottom + scrollY;
  return document.body?.innerText.trim() ? Math.ceil(bottom) : 0;
}

/** In a narrow window a frame's text is longer than any height that was measured. */
export function letScroll(): void {
  for (const box of select("html,body"))
    if (getComputedStyle(box).overflowY === "hidden" && contentHeight() > 0) force(box, { "overflow-y": "visible" });
}

export const sizesItself = (frame: HTMLIFrameElement): boolean =>
  awaitsHeight(frame) || (!!frame.contentWindow && speakers.has(frame.contentWindow) && !!frame.style.height);

export function fitFrame(frame: HTMLIFrameElement, { height, grew }: Extent, wasSized: boolean): void {
  const isShut = /^no$/i.test(frame.getAttribute("scrolling") ?? "");
  if (!height || !(wasSized || (grew && isShut))) return;
  frame.removeAttribute("scrolling");
  if (frame.clientHeight < height) force(frame, { height: `${height + 24}px`, "max-height": "none" });
  page.reworked = true;
}
