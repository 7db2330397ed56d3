// Keeps count of what the page is waiting for, so that our wait ends exactly when that does.

import { pattern } from "../recipe";
import { wrap, wrapSetter } from "./patch";
import { page, realNow } from "./page";

export const work = {
  /** Requests by fetch and XMLHttpRequest that have no answer yet. */
  requests: 0,
  /** Other things under way, each with the time at which it is given up. */
  pending: new Set<{ until: number }>(),
  /** Grows whenever something starts, ends or is queued. */
  activity: 0,
  /** Grows whenever a request may have begun. */
  requestSigns: 0,
  /** The host that a click of ours would have sent something to. */
  heldBack: undefined as string | undefined,
  /** Set while a control is pressed on a mere guess, when not even GET is sent. */
  withholdsAll: false,
  changed: undefined as (() => void) | undefined,
};

const scripts = new Set<HTMLScriptElement>();

function noteEnd(): void {
  work.activity++;
  work.changed?.();
}

/** Notes that something has begun, and gives the function that ends it. */
export function begin(patience = 3000): () => void {
  const entry = { until: realNow() + patience };
  work.pending.add(entry);
  work.activity++;
  return () => void (work.pending.delete(entry) && noteEnd());
}

export function beginUntil(target: EventTarget, events: string[], patience?: number): void {
  const end = begin(patience);
  for (const name of events) target.addEventListener(name, end, { once: true });
}

function beginRequest(): () => void {
  work.requests++;
  work.requestSigns++;
  work.activity++;
  return () => {
    work.requests--;
    noteEnd();
  };
}

/** Waits for the scripts that the page has added, whose bytes arrive well before they have run. */
export function trackNewScripts(): void {
  for (const script of scripts) {
    if (!script.isConnected) continue;
    scripts.delete(script);
    const runs = !script.noModule && /^(module|(text|application)\/(x-)?(java|ecma)script)?$/i.test(script.type);
    if (runs && script.src) beginUntil(script, ["load", "error"]);
  }
}

/** The streams that players have asked for, in order. They are saved by themselves, later. */
export const manifests = new Set<string>();

/** Whether a request must never be sent. It is left open, since an error would be shown in the page. */
function withholds(method: string, address: string): boolean {
  if (page.phase === "stopped" || work.withholdsAll) return true;
  if (/\.(m3u8|mpd)(\?|$)/.test(address)) {
    manifests.add(new URL(address, document.baseURI).href);
    return true;
  }
  if (page.phase !== "clicking" || method.toUpperCase() === "GET") return false;
  const { host } = new URL(address, document.baseURI);
  if (work.heldBack !== location.host) work.heldBack = host;
  return true;
}

function installRequests(): void {
  wrap(window, "fetch", (call, _, [input, init]) => {
    const isRequest = input instanceof Request;
    if (withholds(init?.method ?? (isRequest ? input.method : "GET"), isRequest ? input.url : String(input)))
      return new Promise(() => {});
    return call().finally(beginRequest());
  });
  const opened = new WeakMap<XMLHttpRequest, { method: string; address: string }>();
  wrap(XMLHttpRequest.prototype, "open", (call, request, [method, address]) => {
    opened.set(request, { method, address: String(address) });
    call();
  });
  wrap(XMLHttpRequest.prototype, "send", (call, request) => {
    const { method, address } = opened.get(request) ?? { method: "GET", address: "" };
    if (withholds(method, address)) return;
    work.requestSigns++;
    call();
    if (request.readyState !== 4) request.addEventListener("loadend", beginRequest(), { once: true });
  });
}

function installElements(): void {
  wrap(Document.prototype, "createElement", (call) => {
    const element = call();
    if (element instanceof HTMLScriptElement) {
      scripts.add(element);
      for (const name of ["load", "error"]) element.addEventListener(name, () => scripts.delete(element));
    }
    return element;
  });
  wrapSetter(HTMLImageElement.prototype, "src", (call, picture) => {
    call();
    work.requestSigns++;
    if (page.phase !== "stopped" && !picture.complete && picture.ownerDocument === document)
      beginUntil(picture, ["load", "error"], 1000);
  });
  // The real one waits for a frame to be painted.
  wrap(HTMLImageElement.prototype, "decode", async (_, picture) => {
    if (!picture.complete)
      await new Promise((end) => ["load", "error"].forEach((name) => picture.addEventListener(name, end)));
    if (!picture.naturalWidth) throw new DOMException("The source image cannot be decoded.", "EncodingError");
  });
}

function installBackgroundWork(): void {
  const promising = (owner: object | undefined, names: string, patience?: number) => {
    for (const name of names.split(" ")) {
      wrap(owner as Record<string, () => Promise<unknown>>, name, (call) => call().finally(begin(patience)));
    }
  };
  promising(Response.prototype, "json text blob arrayBuffer bytes formData");
  promising(Blob.prototype, "text arrayBuffer");
  promising(ReadableStreamDefaultReader.prototype, "read", 200);
  promising(FontFace.prototype, "load");
  promising(window, "createImageBitmap");
  promising(WebAssembly, "compile instantiate compileStreaming instantiateStreaming", 8000);
  promising(window.SubtleCrypto?.prototype, "decrypt digest importKey deriveKey deriveBits verify");
  promising(window.CacheStorage?.prototype, "open match");
  promising(window.Cache?.prototype, "match put");
  for (const name of ["readAsDataURL", "readAsText", "readAsArrayBuffer"] as const) {
    wrap(FileReader.prototype, name, (call, reader) => (call(), beginUntil(reader, ["loadend"])));
  }
  wrap(HTMLCanvasElement.prototype, "toBlob", (call, _, args) => {
    const [deliver] = args;
    const end = begin();
    args[0] = (blob) => (end(), deliver(blob));
    call();
  });
  wrap(IDBFactory.prototype, "open", (call) => {
    const request = call();
    beginUntil(request, ["success", "error", "blocked"]);
    return request;
  });
  wrap(IDBDatabase.prototype, "transaction", (call) => {
    const transaction = call();
    beginUntil(transaction, ["complete", "abort"]);
    return transaction;
  });
  // Frameworks queue their work as messages.
  wrap(MessagePort.prototype, "postMessage", (call) => void (page.phase !== "stopped" && (work.activity++, call())));
}

/** A manual's own search would index the whole site again on every page, and the copy has no use for it. */
const servesSearchBox = pattern("searchWorkers");

function installWorkers(): void {
  const idle = new WeakSet<Worker>();
  window.Worker = new Proxy(Worker, {
    construct(target, args: ConstructorParameters<typeof Worker>, subclass) {
      const searches = servesSearchBox(String(args[0]).replace(/\?.*/, ""));
      const worker = Reflect.construct(target, searches ? ["data:text/javascript,"] : args, subclass) as Worker;
      if (searches) idle.add(worker);
      return worker;
    },
  });
  const asked = new WeakMap<Worker, number>();
  wrap(Worker.prototype, "postMessage", (call, worker) => {
    if (idle.has(worker)) return;
    call();
    asked.set(worker, (asked.get(worker) ?? 0) + 1);
    if ((asked.get(worker) ?? 0) <= 20) beginUntil(worker, ["message", "error"], 1500);
  });
}

export function installWork(): void {
  installRequests();
  installElements();
  installBackgroundWork();
  installWorkers();
}
