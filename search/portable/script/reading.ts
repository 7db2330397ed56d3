import type { Match, Matcher } from "./matcher";

export interface Hit {
  path: string;
  fragment: string;
  title: string;
  section: string;
  snippet: string;
  /** Where the snippet's first paragraph ends. */
  firstEnd: number;
  marks: [start: number, end: number][];
  score: number;
}

interface Section {
  /** Its fragment, a space, and its heading. */
  start: string;
  lines: string[];
  matches: Match[];
  label: number;
  /** The line that makes the best snippet: its worth, its index and where its match starts. */
  best: { worth: number; line: number; from: number };
}

// A line's first character is its role, as in outline.Role in Go.
const labelWorth: Record<string, number> = { T: 4, U: 1.5, H: 4, D: 3, N: 2.5, K: 2, E: 1.5 };
const shownRoles = "PCKDLF";
const snippetSize = 240;
const leadIn = 60;

/** Finds a page's best section, or undefined if the page doesn't match after all. */
export function readPage(path: string, text: string, matcher: Matcher, inFurniture: boolean): Hit | undefined {
  const open = (start: string): Section => ({
    start,
    lines: [],
    matches: [],
    label: 0,
    best: { worth: 0, line: 0, from: 0 },
  });
  let section = open(" ");
  const sections = [section];
  let [title, pageScore] = ["", 0];
  for (const row of text.split("\n")) {
    const [role, line] = [row.charAt(0), row.slice(1)];
    if (role === "S") sections.push((section = open(line)));
    if (role === "T") title = line;
    if (role === "" || role === "S" || (role === "F" && !inFurniture)) continue;
    const { matches, length } = matcher.find(line);
    for (const match of matches) section.matches.push(role === "L" ? { ...match, likeness: 0.1 } : match);
    if (matches.length > 0) {
      const cover = matcher.cover(matches) ** 2;
      const matched = matches.reduce((sum, match) => sum + match.size, 0);
      const label = (labelWorth[role] ?? 0) * cover * (0.3 + 0.7 * Math.min(matched / Math.max(length, 1), 1));
      if (role === "T" || role === "U") pageScore += label;
      else section.label = Math.max(section.label, label);
      const sequence = matcher.hasSequence(matches) ? 1 : 0;
      const worth = (cover + sequence) * (role === "L" ? 0.1 : 1);
      if (shownRoles.includes(role) && worth > section.best.worth)
        section.best = { worth, line: section.lines.length, from: matches[0]?.start ?? 0 };
    }
    if (shownRoles.includes(role)) section.lines.push(line);
  }
  if (new Set(sections.flatMap(({ matches }) => matches.map(({ group }) => group))).size < matcher.groups.length)
    return undefined;

  const worthOf = (s: Section): number =>
    s.label + s.best.worth + matcher.cover(s.matches) + (s.lines.length > 0 ? 0.01 : -1);
  const best = sections.reduce((a, b) => (worthOf(b) > worthOf(a) ? b : a));
  const { snippet, firstEnd } = excerpt(best.lines.slice(best.best.line, best.best.line + 20), best.best.from);
  const [fragment = "", ...heading] = best.start.split(" ");
  return {
    path,
    fragment,
    title,
    section: heading.join(" "),
    snippet,
    firstEnd,
    marks: marksIn(snippet, matcher),
    score: pageScore + worthOf(best),
  };
}

function excerpt(lines: string[], from: number): Pick<Hit, "snippet" | "firstEnd"> {
  const text = lines.join(" ");
  // Chinese says as much in half the characters.
  const scale = /[\u3040-\u9fff]/.test(text.slice(from, from + leadIn)) ? 0.5 : 1;
  let start = from > leadIn * scale * 1.5 ? from - leadIn * scale : 0;
  let end = start + snippetSize * scale;
  if (start > 0) start += text.slice(start, start + (leadIn * scale) / 2).indexOf(" ") + 1;
  if (end < text.length) end += Math.max(text.slice(end, end + 20).indexOf(" "), 0);
  const whole = text.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  const opening = start > 0 ? "…" : "";
  return {
    snippet: opening + whole + (end < text.length ? "…" : ""),
    firstEnd: opening.length + (lines[0]?.length ?? 0) - start,
  };
}

function marksIn(snippet: string, matcher: Matcher): Hit["marks"] {
  const marks: Hit["marks"] = [];
  for (const { start, end } of matcher.find(snippet).matches) {
    const last = marks.at(-1);
    if (last && (start <= last[1] || (start === last[1] + 1 && snippet[last[1]] !== " ")))
      last[1] = Math.max(last[1], end);
    else marks.push([start, end]);
  }
  return marks;
}
