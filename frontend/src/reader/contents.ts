import type { Schema } from "../api/client";

/** An article or thread, or a heading for those below it. */
export interface Entry {
  label: string;
  /** Names an entry that has others below it, the same each time; empty for any other. */
  folder: string;
  url?: string;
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

/** Nests the chapters by their levels, and puts the listings and the files each under a heading. */
export function arrange(tree: Schema<"ContentsTree">, names: { others: string; files: string }): Contents {
  const grouped = (title: string, chapters: Schema<"Chapter">[]) =>
    chapters.length > 0
      ? [{ title, level: 0, urls: [] }, ...chapters.map((chapter) => ({ ...chapter, level: 1 }))]
      : [];
  const contents: Contents = { top: [], byPage: new Map() };
  const open: Entry[] = [];
  for (const { title, level, urls } of tree.chapters.concat(
    grouped(names.others, tree.others),
    grouped(names.files, tree.files),
  )) {
    const parent = open[level - 1];
    const entry: Entry = { label: title, folder: "", url: urls[0], parent, children: [] };
    if (parent) parent.folder ||= parent.url ?? `${parent.parent?.folder ?? ""}/${parent.label}`;
    (parent?.children ?? contents.top).push(entry);
    open[level] = entry;
    for (const url of urls) contents.byPage.set(url, entry);
  }
  return contents;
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
