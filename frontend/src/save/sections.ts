import type { Schema } from "../api/client";

export type Section = Schema<"Section">;

/** What the person ticked or unticked, by path. A section that is not named follows the one it is in. */
export type Ticks = Readonly<Record<string, boolean>>;

export function withTick(ticks: Ticks, { path }: Section, ticked: boolean): Ticks {
  const outside = Object.entries(ticks).filter(([other]) => !other.startsWith(path));
  return { ...Object.fromEntries(outside), [path]: ticked };
}

export const differsBelow = (ticks: Ticks, { path }: Section, ticked: boolean) =>
  Object.entries(ticks).some(([other, value]) => other !== path && other.startsWith(path) && value !== ticked);

export function findSection(section: Section, path: string): Section | undefined {
  if (section.path === path) return section;
  const next = section.sections?.find((child) => path.startsWith(child.path));
  return next && findSection(next, path);
}

/** A tree that has a section at the path, so that what was chosen earlier shows although the site no longer lists it. */
export function withSection(section: Section, path: string): Section {
  const [name] = path.slice(section.path.length).split("/");
  if (!path.startsWith(section.path) || !name) return section;
  const sections = section.sections ?? [];
  const own = `${section.path}${name}/`;
  const all = sections.some((child) => child.path === own) ? sections : [...sections, { path: own, name, pages: 0 }];
  return { ...section, sections: all.map((child) => withSection(child, path)) };
}

/** The ticks as a tree shows them, whose root takes after the nearest section around it. */
export function ticksUnder({ path }: Section, ticks: Ticks): Ticks {
  const [around] = Object.keys(ticks)
    .filter((other) => path.startsWith(other))
    .sort((a, b) => b.length - a.length);
  return around === undefined ? ticks : { ...ticks, [path]: ticks[around] ?? true };
}

/** The ticks that show in a tree and make a difference, and how many listed pages they keep. */
export function selection(root: Section, ticks: Ticks) {
  const chosen = { ticks: {} as Record<string, boolean>, pages: root.pages, nothing: ticks[root.path] === false };
  const visit = (section: Section, inherited: boolean) => {
    const ticked = ticks[section.path] ?? inherited;
    if (ticked !== inherited) {
      chosen.ticks[section.path] = ticked;
      chosen.pages += ticked ? section.pages : -section.pages;
    }
    chosen.nothing &&= !ticked;
    section.sections?.forEach((child) => visit(child, ticked));
  };
  visit(root, true);
  return chosen;
}

const isFolder = (pattern: string) => /^\/[^*?#]+\/$/.test(pattern);

/** Options whose patterns for plain folders have become ticks, which say the same. */
export function asTicks({ include = [], exclude = [], sections, ...rest }: Schema<"Options">) {
  const folders = exclude.filter(isFolder);
  const kept = include.every(isFolder) ? include : [];
  const ticks: Ticks = {
    ...(kept.length > 0 && { "/": false, ...Object.fromEntries(kept.map((path) => [path, true])) }),
    ...sections,
  };
  return {
    ...rest,
    include: kept.length > 0 ? [] : include,
    exclude: exclude.filter((pattern) => !folders.includes(pattern)),
    sections: folders.reduce((all, path) => withTick(all, { path, name: "", pages: 0 }, false), ticks),
  };
}
