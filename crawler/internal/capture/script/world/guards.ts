// Keeps the page where it is, and keeps what we do to it from reaching the site or later pages.

import { insideTimer } from "./clock";
import { wrap, wrapSetter } from "./patch";
import { isTop, page, warn } from "./page";
import { noteCookie, noteItem } from "./preferences";
import { work } from "./work";

/** An attempt by the page to go elsewhere. */
export interface Departure {
  address: string;
  /** Whether it would have loaded another document. */
  leaves: boolean;
  /** Whether it came from a timer, after the page had been shown. */
  late: boolean;
}

export const guards = {
  departure: undefined as Departure | undefined,
  /** Set when not even pushState may change the address. */
  keepsAddress: false,
  /** Whether the page tried to load itself again. */
  reloads: false,
  cookies: [] as string[],
};

const replaceState = history.replaceState.bind(history);
let restoring = false;

/** Changes the address without the page or the guards hearing of it. */
export function replaceAddress(address: string): void {
  restoring = true;
  replaceState(history.state, "", address);
  restoring = false;
}

export const isRoute = (hash: string): boolean => /^#!?\//.test(hash);

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
  hashChange: boolean;
}

let submitting = false;

function depart(address: string, leaves: boolean): void {
  if (/^https?:/.test(address) && address !== location.href)
    guards.departure = { address, leaves, late: insideTimer() };
}

function onNavigate(event: NavigateEvent): void {
  const { url, sameDocument } = event.destination;
  if (restoring) return event.stopImmediatePropagation();
  if (!sameDocument) {
    if (!isTop && page.phase === "loading") return;
    event.preventDefault();
    guards.reloads ||= url === location.href && !submitting;
    if (!submitting) depart(url, true);
  } else if (page.phase === "clicking") {
    const next = new URL(url);
    const changesRoute =
      (isRoute(next.hash) || isRoute(location.hash)) && next.hash.split("?")[0] !== location.hash.split("?")[0];
    if ((changesRoute && event.hashChange) || guards.keepsAddress) event.preventDefault();
    if ((changesRoute && isRoute(next.hash)) || next.pathname !== location.pathname) depart(url, false);
  }
}

/** A form may fill a frame while the page loads. No other is ever sent. */
function maySubmit(form: HTMLFormElement): boolean {
  const target = form.getAttribute("target") ?? "";
  if (page.phase === "loading" && target && !target.startsWith("_")) return true;
  work.heldBack = location.host;
  return false;
}

/** The listeners on the window, which document.open removes. */
export function listenForDepartures(): void {
  addEventListener(
    "submit",
    (event) => {
      if (page.phase === "loading") {
        submitting = true; // its own handlers run, and onNavigate stops the rest
      } else if (!maySubmit(event.target as HTMLFormElement)) {
        event.preventDefault();
        event.stopImmediatePropagation();
      }
    },
    true,
  );
  for (const name of ["beforeunload", "pagehide", "unload", "visibilitychange"])
    addEventListener(name, (event) => event.stopImmediatePropagation(), true);
}

function installDialogs(): void {
  const asked = new Set<string>();
  let shown = 0;
  const show = () => {
    if (++shown > 200) throw new Error("Too many dialogs."); // ends a loop of them
  };
  wrap(window, "alert", show);
  wrap(window, "prompt", () => (show(), null));
  wrap(window, "confirm", (_, __, [question = ""]) => {
    show();
    // A page that will not take no for an answer while it loads gets a yes.
    const again = asked.has(question);
    asked.add(question);
    return again && page.phase === "loading" && !insideTimer();
  });
  wrap(window, "open", (_, __, [address, target]) => {
    const staysHere = /^_(self|top|parent)$/.test(target ?? "");
    if (address && (staysHere || page.phase === "clicking")) depart(new URL(address, document.baseURI).href, true);
    return null;
  });
  for (const name of ["print", "close"] as const) wrap(window, name, () => {});
  for (const name of ["back", "forward", "go"] as const) wrap(History.prototype, name, () => {});
}

function installStorage(): void {
  const remembers = () => page.phase === "loading" || page.phase === "scrolling";
  for (const name of ["removeItem", "clear"] as const)
    wrap(Storage.prototype, name, (call) => void (remembers() && call()));
  wrap(Storage.prototype, "setItem", (call, _, [name, value]) => {
    if (remembers()) noteItem(String(name), String(value), call);
  });
  wrapSetter(Document.prototype, "cookie", (call, _, line) => {
    if (!remembers()) return;
    noteCookie(String(line), call);
    if (guards.cookies.length < 200) guards.cookies.push(String(line));
  });
}

export function installGuards(): void {
  (window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", (event) =>
    onNavigate(event as NavigateEvent),
  );
  wrap(HTMLFormElement.prototype, "submit", (call, form) => void (maySubmit(form) && call()));
  wrap(Navigator.prototype, "sendBeacon", () => true);
  installDialogs();
  installStorage();
  // These would answer or make requests out of the program's sight.
  wrap(window.ServiceWorkerContainer?.prototype, "register", () =>
    Promise.reject(new DOMException("Not allowed.", "SecurityError")),
  );
  for (const name of ["SharedWorker", "RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport", "fetchLater"])
    Reflect.deleteProperty(window, name);
  window.WebSocket = new Proxy(WebSocket, {
    construct: (target, args, derived) => (warn("live_data"), Reflect.construct(target, args, derived) as WebSocket),
  });
}
