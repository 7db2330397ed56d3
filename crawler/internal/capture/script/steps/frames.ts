// Each frame is captured by its own agent. Only the address of the result comes back, so no page can read another's frame.

import { create, select } from "../dom";
import { originals } from "../freeze/copy";
import { pattern } from "../recipe";
import { page, realNow, warn, within } from "../world/page";
import { onlineWords } from "../usable/words";
import { awaitsHeight, fitFrame, sizesItself, type Extent } from "./heights";

export interface FrozenFrame {
  /** Empty when the frame is best saved from its own address. */
  file: string;
  streams: boolean;
  extent?: Extent;
}

type Frame = HTMLIFrameElement | HTMLFrameElement;
export type FreezeSelf = (budget: number, address: string) => Promise<FrozenFrame>;

const frozen = new Map<Element, FrozenFrame>();
const selfSized = new Set<Element>();
const mostFrames = 40;
/** How long an agent in another process may take to say that it is there. */
const greeting = 2500;
const isPlayer = pattern("players", "^https?://([^/]*\\.)?");

/** Answers the agent of the parent document. */
export function listenToParent(freezeSelf: FreezeSelf): void {
  addEventListener(
    "message",
    (event: MessageEvent<{ sitekeepBudget?: number; address?: string } | null>) => {
      const [port] = event.ports;
      const budget = event.data?.sitekeepBudget;
      if (typeof budget !== "number" || !port || event.source !== parent) return;
      event.stopImmediatePropagation();
      const answer = sendOn(port);
      answer(null);
      void freezeSelf(budget, event.data?.address ?? "").then(answer);
    },
    true,
  );
}

// eslint-disable-next-line @typescript-eslint/unbound-method -- kept from before the page's messages are silenced
const post = MessagePort.prototype.postMessage as (this: MessagePort, message: unknown) => void;
const sendOn = (port: MessagePort) => (message: FrozenFrame | null) => post.call(port, message);

async function askAgent(frame: Frame, budget: number): Promise<FrozenFrame | undefined> {
  const address = frame.hasAttribute("srcdoc") ? "" : frame.src;
  // A frame that was added a moment ago still has its first, blank document.
  const isBlank = frame.contentDocument?.URL === "about:blank" && !frame.contentDocument.body?.firstChild;
  if (isBlank && /^https?:/.test(address) && frame.getAttribute("loading") !== "lazy")
    await within(greeting, new Promise((resolve) => frame.addEventListener("load", resolve)));
  if (frame.contentDocument)
    return frame.contentWindow?.__sitekeep?.freezeFrame(budget, address) ?? { file: "", streams: false };
  const { port1, port2 } = new MessageChannel();
  const next = () =>
    new Promise<FrozenFrame | null>(
      (resolve) => (port1.onmessage = (event: MessageEvent<FrozenFrame | null>) => resolve(event.data)),
    );
  frame.contentWindow?.postMessage({ sitekeepBudget: budget, address }, "*", [port2]);
  // An error page or a document viewer has no agent.
  if ((await within(greeting, next())) === undefined) return { file: "", streams: false };
  return (await next()) ?? undefined;
}

function isWorthAsking(frame: Frame): boolean {
  if (frozen.has(frame) || !frame.contentWindow) return false;
  if (frame instanceof HTMLIFrameElement && frame.hasAttribute("sandbox") && !frame.sandbox.contains("allow-scripts"))
    return false;
  const hasRoom = (frame.offsetWidth > 2 && frame.offsetHeight > 2) || awaitsHeight(frame);
  return !frame.checkVisibility() || hasRoom || !!frame.contentDocument;
}

export async function captureFrames(): Promise<void> {
  const frames = select<Frame>("iframe,frame").filter(isWorthAsking);
  const budget = Math.max(0, page.deadline - realNow() - 1500);
  await Promise.all(
    frames.map(async (frame, i) => {
      const result = i < mostFrames ? await within(Infinity, askAgent(frame, budget)) : undefined;
      if (frame instanceof HTMLIFrameElement && sizesItself(frame)) selfSized.add(frame);
      if (result) frozen.set(frame, result);
      else warn("frame", "address", frame.src.replace(/[?#].*/, "") || "about:blank");
    }),
  );
}

/** A player often fills a box of fixed shape, where the link has to lie on top of it. */
export function onlineLink(address: string, liesOnTop: boolean): HTMLElement {
  warn("stream");
  const link = create("a", { href: address, target: "_blank", rel: "noreferrer", "data-sitekeep-online": "" });
  link.textContent = onlineWords();
  const place = liesOnTop
    ? "position:absolute;left:8px;top:8px;z-index:3"
    : "display:block;width:fit-content;margin:4px 0";
  link.style.cssText = `${place};padding:4px 10px;border-radius:4px;background:#222;color:#fff;font:14px/1.4 system-ui,sans-serif`;
  page.reworked = true;
  return link;
}

export function freezeFrames(): void {
  for (const frame of select<Frame>("iframe,frame")) {
    const result = frozen.get(originals.get(frame) ?? frame);
    const { src } = frame;
    if (frame.localName === "iframe" && /^https?:/.test(src) && (result?.streams || isPlayer(src)))
      frame.after(onlineLink(src, getComputedStyle(frame).position === "absolute"));
    else if (result?.extent && frame instanceof HTMLIFrameElement && getComputedStyle(frame).position !== "absolute")
      fitFrame(frame, result.extent, selfSized.has(originals.get(frame) ?? frame));
    if (!result?.file) continue;
    // The program looks in a viewer's address for the document that it shows, and then removes this.
    if (frame.localName === "iframe" && /^https?:/.test(src)) frame.dataset.sitekeepAddress = src;
    frame.removeAttribute("srcdoc");
    frame.setAttribute("src", result.file);
  }
}
