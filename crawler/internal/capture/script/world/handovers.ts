// What a page hands its visitor other than by changing: a file, a sound, a form to be sent. Nothing is watched until a step asks.

import { watchGetter, wrap } from "./patch";

export interface Handover {
  /** A link that a script made and followed, or a window that it opened. */
  link?: { address: string; name: string };
  /** Where the last bytes that the page read came from. */
  bytes?: string;
  sound?: string;
  form?: HTMLFormElement;
}

let handed: Handover | undefined;
let installed = false;

function follows(target: unknown): boolean {
  const isOwn = (link: HTMLAnchorElement) => link.hasAttribute("download") || !link.isConnected || !link.textContent;
  if (!handed || !(target instanceof HTMLAnchorElement) || !/^(https?|blob|data):/.test(target.href)) return false;
  if (!isOwn(target) || target.getAttribute("href")?.startsWith("#")) return false;
  handed.link = { address: target.href, name: target.download };
  return true;
}

function install(): void {
  wrap(HTMLElement.prototype, "click", (call, element) => void (follows(element) || call()));
  wrap(EventTarget.prototype, "dispatchEvent", (call, target, [event]) =>
    event.type === "click" && follows(target) ? true : call(),
  );
  wrap(window, "open", (call, _, [address]) => {
    if (handed && /^(blob|data):/.test(String(address))) handed.link = { address: String(address), name: "" };
    return call();
  });
  for (const name of ["blob", "arrayBuffer"] as const)
    wrap(Response.prototype, name, (call, reply) => (handed && (handed.bytes = reply.url), call()));
  watchGetter(XMLHttpRequest.prototype, "response", (request) => {
    if (handed && /blob|arraybuffer/.test(request.responseType)) handed.bytes = request.responseURL;
  });
  wrap(HTMLMediaElement.prototype, "play", (call, player) => {
    if (!handed || (player instanceof HTMLVideoElement && player.checkVisibility())) return call();
    handed.sound = player.src || player.querySelector("source")?.src;
    return Promise.resolve();
  });
  for (const name of ["submit", "requestSubmit"] as const)
    wrap(HTMLFormElement.prototype, name, (call, form) => void (handed ? (handed.form = form) : call()));
}

/** Runs a gesture and gives what the page would have handed over, which is kept from happening. */
export async function watchHandover(gesture: () => Promise<unknown>): Promise<Handover> {
  if (!installed) install();
  installed = true;
  const found: Handover = (handed = {});
  try {
    await gesture();
  } finally {
    handed = undefined;
  }
  return found;
}

export function fieldsOf(data: FormData): string {
  const fields = new URLSearchParams();
  data.forEach((value, name) => typeof value === "string" && fields.append(name, value));
  return fields.toString();
}

/** A field may hide the form's own properties, so the attributes are read. */
export const actionOf = (form: HTMLFormElement): URL => new URL(form.getAttribute("action") ?? "", document.baseURI);

export const posts = (form: HTMLFormElement): boolean => form.getAttribute("method")?.toLowerCase() === "post";

/** Where a GET form leads as it is now filled in. */
export const addressOf = (form: HTMLFormElement): string =>
  Object.assign(actionOf(form), { search: fieldsOf(new FormData(form)) }).href;
