import type { FramedPage } from "./protocol";

export type View = Window & typeof globalThis;

export const framesIn = (page: Document): HTMLIFrameElement[] => [
  ...page.querySelectorAll<HTMLIFrameElement>("iframe, frame"),
];

const areaOf = (frame: Element | undefined): number => (frame ? frame.clientWidth * frame.clientHeight : 0);

/** The window that is read: the page's own, or the frame that a frameset keeps its text in. */
export function mainView(view: View = window): View {
  const [largest] = framesIn(view.document).sort((a, b) => areaOf(b) - areaOf(a));
  const root = view.document.scrollingElement ?? view.document.documentElement;
  const fills =
    root.scrollHeight <= root.clientHeight + 1 && areaOf(largest) > (view.innerWidth * view.innerHeight) / 2;
  const inner = largest?.localName === "frame" || fills ? largest?.contentDocument : null;
  // One that is still loading may have nothing in it yet.
  return inner?.defaultView && inner.firstElementChild ? mainView(inner.defaultView) : view;
}

/** The address that a link has opened in a frame, or "" while it shows what the page itself named. */
function addressIn(frame: HTMLIFrameElement): string {
  const shown = frame.contentDocument?.location;
  return shown?.pathname.endsWith("/page") ? (new URLSearchParams(shown.search).get("url") ?? "") : "";
}

export function framedPages(): FramedPage[] {
  const frames = framesIn(document);
  return frames
    .map((element, frame) => ({ frame, url: addressIn(element) }))
    .filter(({ url }) => url !== "")
    .sort((a, b) => areaOf(frames[b.frame]) - areaOf(frames[a.frame]));
}

export function showInFrames(pages: FramedPage[], root: string): void {
  const frames = framesIn(document);
  for (const { frame, url } of pages) {
    const element = frames[frame];
    if (element && addressIn(element) !== url)
      element.contentWindow?.location.replace(`${location.origin}${root}/page?url=${encodeURIComponent(url)}`);
  }
}

/** The element around a node, out of a shadow root and through a slot too. */
export function parentOf(node: Node): Element | null {
  const parent = (node as Element).assignedSlot ?? node.parentNode;
  return parent?.nodeType === Node.ELEMENT_NODE ? (parent as Element) : ((parent as ShadowRoot | null)?.host ?? null);
}

export function ancestorsOf(node: Node): Element[] {
  const all: Element[] = [];
  for (let box = parentOf(node); box; box = parentOf(box)) all.push(box);
  return all;
}
