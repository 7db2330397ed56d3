// Calls to the program that runs the browser, which answers them in place of a server.

import { isTop } from "./page";

export const realFetch = fetch.bind(window);
// eslint-disable-next-line @typescript-eslint/unbound-method -- it is applied to a reply below
const readJSON = Response.prototype.json;

async function call<T>(path: string, body?: ArrayBuffer | string): Promise<T> {
  // With credentials it takes the same road through the browser as the page's requests, and cannot overtake them.
  const reply = await realFetch(`https://sitekeep.invalid/${path}`, {
    method: "POST",
    body,
    credentials: "include",
    referrerPolicy: "strict-origin",
  });
  return (await Reflect.apply(readJSON, reply, [])) as T;
}

export interface Idle {
  /** How many awaited requests have ended so far. */
  finished: number;
  /** How many open requests poll or hang, and are not waited for. */
  ignored: number;
  modules: string[] | null;
}

/** Resolves once the page has no request worth waiting for. A fresh call starts the count of repeated requests again. */
export const networkIdle = (fresh: boolean): Promise<Idle> => call(fresh ? "idle?fresh" : "idle");

let allowed = "all";

/** Makes the program refuse this page's later requests, but for GET, or but for files that cannot be a command. */
export async function allowOnly(kind: "get" | "static"): Promise<void> {
  if (allowed !== kind) await call(`allow?${(allowed = kind)}`);
}

/** Gives the window a phone's width, or its usual one. */
export const resizeWindow = (to: "phone" | "desktop"): Promise<boolean> => call(`resize?${to}`);

/** The page as the server sent it. */
export const servedMarkup = async (): Promise<string> => (isTop ? call("served") : "");

export const sendWarnings = (json: string): Promise<null> => call("warn", json);

/** Hands over a file and gives its address, or "" if it was refused. */
export function makeFile(content: ArrayBuffer | string, type: string, base = ""): Promise<string> {
  return call(`make?type=${encodeURIComponent(type)}&base=${encodeURIComponent(base)}`, content);
}
