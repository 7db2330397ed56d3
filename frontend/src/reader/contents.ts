import type { Schema } from "../api/client";
import { formatAddress } from "../i18n/format";

type Page = Schema<"ContentsEntry">;

/** A page, a folder, or a folder that is also a page. */
export interface Entry {
  label: string;
  /** The folder's path; empty for a page alone. */
  folder: string;
  url?: string;
  pages: number;
  parent?: Entry;
  children: Entry[];
}

export interface Line {
  entry: Entry;
  depth: number;
}

export interface Contents {
  top: Entry[];
  byPage: Map<string, Entry>;
}

/** An address without its fragment, unless that is a route. */
export const pageOf = (address: string) => address.replace(/#(?!!?\/.).*$/, "");

/** Arranges pages by the folders of their addresses, in the order given. */
export function arrange(pages: Page[]): Contents {
  const root: Entry = { label: "", folder: "/", pages: 0, children: [] };
  const folders = new Map<string, Entry>();
  const byPage = new Map<string, Entry>();
  const distinguish = distinguisher(pages.map(({ title }) => title));
  const add = (parent: Entry, label: string, folder = "") => {
    const entry: Entry = { label, folder, pages: 0, parent, children: [] };
    parent.children.push(entry);
    return entry;
  };

  for (const { url, title } of pages) {
    const [, path = "", rest = ""] = /^[^/]*\/\/[^/]*\/([^?#]*)(.*)$/.exec(url) ?? [];
    const names = path.split("/");
    const file = names.pop() + rest;
    let [entry, folder] = [root, "/"];
    for (const name of names.filter(Boolean)) {
      folder += `${name}/`;
      entry = folders.get(folder) ?? add(entry, formatAddress(name), folder);
      folders.set(folder, entry);
      entry.pages++;
    }
    if (entry.url || !/^(index\.\w+)?$/.test(file))
      entry = add(entry, formatAddress(file.replace(/^#!?\//, "") || url));
    entry.url = url;
    entry.label = distinguish(title) || entry.label || title || formatAddress(url);
    byPage.set(url, entry);
  }

  for (const folder of [root, ...folders.values()]) folder.children = inSectionOrder(folder.children);

  // Folders that hold the whole copy say nothing, so only their own pages are listed.
  const top: Entry[] = [];
  let outer = root;
  for (;;) {
    if (outer.url) top.push(outer);
    const { children } = outer;
    outer.children = [];
    if (children.length !== 1 || !children[0]?.folder) return { top: top.concat(children), byPage };
    outer = children[0];
  }
}

const byNumber = new Intl.Collator("en", { numeric: true }).compare;

/** Brings a book's numbered chapters and sections together and in order, since links meet them in any. */
function inSectionOrder(entries: Entry[]): Entry[] {
  const numbers = new Map<Entry, string>();
  for (const entry of entries) {
    const [, dotted, chinese] = /^(?:\p{L}+\s)?(\d+(?:\.\d+)*\.)\s|^第\s?(\d+)\s?章/u.exec(entry.label) ?? [];
    if (dotted ?? chinese) numbers.set(entry, dotted ?? `${chinese}.`);
  }
  const first = entries.findIndex((entry) => numbers.has(entry));
  if (first < 0) return entries;
  const numbered = [...numbers].sort(([, a], [, b]) => byNumber(a, b)).map(([entry]) => entry);
  const others = entries.filter((entry) => !numbers.has(entry));
  return others.slice(0, first).concat(numbered, others.slice(first));
}

/** Leaves of a title what tells it from the others: not the site's name before or after it, and nothing if most are the same. */
function distinguisher(titles: string[]): (title: string) => string {
  const whole = ofMost(titles, /^(.+)$/);
  const suffix = ofMost(titles, /^.+(\s[-–—|·»:•]\s.+|[|｜].+)$/);
  const prefix = ofMost(titles, /^(.+?(?:\s[-–—|·»:•]\s|[|｜]))./);
  return (title) => {
    if (title === whole) return "";
    if (suffix && title.endsWith(suffix)) return title.slice(0, -suffix.length);
    return title.startsWith(prefix) ? title.slice(prefix.length) : title;
  };
}

function ofMost(titles: string[], part: RegExp): string {
  const counts = new Map<string, number>();
  for (const title of titles) {
    const found = part.exec(title)?.[1];
    if (found) counts.set(found, (counts.get(found) ?? 0) + 1);
  }
  return [...counts].find(([, count]) => count > 2 && count > titles.length / 2)?.[0] ?? "";
}

export function visibleLines(
  entries: Entry[],
  isOpen: (entry: Entry) => boolean,
  depth = 0,
  lines: Line[] = [],
): Line[] {
  for (const entry of entries) {
    lines.push({ entry, depth });
    if (entry.children.length > 0 && isOpen(entry)) visibleLines(entry.children, isOpen, depth + 1, lines);
  }
  return lines;
}
