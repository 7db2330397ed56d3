// A page that notes a language, a skin or a currency notes it for itself alone, or it would change the pages after it.

import { pattern } from "../recipe";
import { wrap } from "./patch";

const namesPreference = pattern("preferences");
const meansYes = pattern("meansYes");
const longestChoice = 24;

const cookies = new Map<string, string>();
const items = new Map<string, string>();
const withheld: (() => void)[] = [];
let shares = false;

function isPreference(name: string, value: string): boolean {
  if (shares || value.length > 4 * longestChoice) return false;
  const bare = value.replaceAll('"', "").toLowerCase();
  const parts = (location.pathname + location.search).toLowerCase().split(/[/?&;=]/);
  return namesPreference(name) || (!!bare && bare.length <= longestChoice && parts.includes(bare) && !meansYes(bare));
}

/** Keeps a cookie within the page if it is a preference, and otherwise sets it. */
export function noteCookie(line: string, set: () => void): void {
  const [, name = "", value = ""] = /^\s*([^=;]*?)\s*=\s*([^;]*)/.exec(line) ?? [];
  if (!isPreference(name, value)) return (cookies.delete(name), set());
  cookies.set(name, value);
  withheld.push(set);
}

/** The same for an item of local storage. */
export function noteItem(name: string, value: string, set: () => void): void {
  if (!isPreference(name, value)) return (items.delete(name), set());
  items.set(name, value);
  withheld.push(set);
}

/** The page that the person started from does choose for all the others. */
export function sharePreferences(): void {
  shares = true;
  cookies.clear();
  items.clear();
  for (const set of withheld.splice(0)) set();
}

export function installPreferences(): void {
  wrap(Storage.prototype, "getItem", (call, _, [name]) => items.get(name) ?? call());
  const original = Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
  Object.defineProperty(Document.prototype, "cookie", {
    ...original,
    get(this: Document): string {
      const shared = original?.get?.call(this) as string;
      if (!cookies.size) return shared;
      const others = shared.split("; ").filter((pair) => pair && !cookies.has(pair.split("=")[0] ?? ""));
      return [...others, ...[...cookies].filter(([, value]) => value).map((pair) => pair.join("="))].join("; ");
    },
  });
}
