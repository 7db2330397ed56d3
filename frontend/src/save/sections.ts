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

/** The patterns that save what is ticked, and how many listed pages they cover. */
export function selection(root: Section, ticks: Ticks) {
  const chosen = { include: [] as string[], exclude: [] as string[], pages: 0 };
  const visit = (section: Section, inherited: boolean, covered: boolean) => {
    const ticked = ticks[section.path] ?? inherited;
    if (ticked && !covered) {
      if (section !== root) chosen.include.push(section.path);
      chosen.pages += section.pages;
    }
    // Nothing can be let back in under an exclusion, so a section with a ticked part is excluded part by part.
    if (!ticked && covered && !differsBelow(ticks, section, false)) {
      chosen.exclude.push(section.path);
      chosen.pages -= section.pages;
      return;
    }
    section.sections?.forEach((child) => visit(child, ticked, covered || ticked));
  };
  visit(root, true, false);
  return chosen;
}
