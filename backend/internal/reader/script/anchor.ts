// A place in a page is named by its words: the reading place, a bookmark, a highlight and a search's hit alike.
import { concealerOf } from "./conceal";
import { condense } from "./fold";
import { framedPages } from "./frames";
import type { Anchor } from "./protocol";
import type { PageText } from "./text";

const contextLength = 160;
/** A passage this long is itself wherever it stands. A shorter one must be the only one, or keep some of its context. */
const distinctLength = 24;
const leastContext = 8;
const mostCandidates = 20_000;

// A cut may fall inside a pair of surrogates, and half of one can't be stored.
const tidy = (source: string): string =>
  source.replace(/\s*\0[\s\0]*|\s+/g, (gap) => (gap.includes("\0") ? "\n" : " ")).replace(/\p{Cs}/gu, "");

/** Names a stretch of the source. */
export function describe({ source }: PageText, start: number, end: number): Anchor {
  const reach = contextLength * 8; // indentation takes much of it
  const frames = framedPages();
  return {
    text: tidy(source.slice(start, end)).trim(),
    before: tidy(tidy(source.slice(Math.max(0, start - reach), start)).slice(-contextLength)),
    after: tidy(tidy(source.slice(end, end + reach)).slice(0, contextLength)),
    depth: start / source.length,
    frames: frames.length > 0 ? frames : undefined,
  };
}

/** Each stretch that is the passage or, failing those, begins and ends as it does and is about as long. */
function candidates(whole: string, passage: string): [number, number][] {
  const starts = (part: string): number[] => {
    const all: number[] = [];
    for (let at = whole.indexOf(part); at >= 0 && all.length < mostCandidates; at = whole.indexOf(part, at + 1))
      all.push(at);
    return all;
  };
  const exact = starts(passage).map((at): [number, number] => [at, at + passage.length]);
  if (exact.length > 0 || passage.length < 4 * distinctLength) return exact;
  const slack = Math.ceil(passage.length / 10);
  return starts(passage.slice(0, distinctLength)).flatMap((at): [number, number][] => {
    const from = at + passage.length - distinctLength - slack;
    const tail = whole.slice(from, from + distinctLength + 2 * slack).indexOf(passage.slice(-distinctLength));
    return tail < 0 ? [] : [[at, from + tail + distinctLength]];
  });
}

/** Finds a passage again. Of several, it takes the one whose context agrees best, then one that shows, then the nearest. */
export function locate(page: PageText, anchor: Anchor): Range | undefined {
  const [passage = "", before = "", after = ""] = [anchor.text, anchor.before, anchor.after].map(
    (part) => condense(part).text,
  );
  if (passage === "") return undefined;
  const { text, origins } = page.condensed;
  const target = document.querySelector(":target");
  const section = target ? (page.offsetOf(target, 0) ?? 0) : 0;
  const found = candidates(text, passage).map(([start, end]) => {
    let [left, right] = [0, 0];
    while (left < before.length && before[before.length - 1 - left] === text[start - 1 - left]) left++;
    while (right < after.length && after[right] === text[end + right]) right++;
    const origin = origins[start] ?? 0;
    const distance =
      anchor.depth === undefined
        ? (origin - section + page.source.length) % page.source.length
        : Math.abs(origin - anchor.depth * page.source.length);
    return { start, end, agreement: left + right, distance };
  });
  found.sort((a, b) => b.agreement - a.agreement || a.distance - b.distance);
  const agreement = found[0]?.agreement ?? 0;
  const needed = Math.min(leastContext, before.length + after.length);
  if (found.length > 1 && passage.length < distinctLength && agreement < needed) return undefined;
  const best = found
    .slice(0, 20)
    .filter((other) => other.agreement === agreement)
    .map(({ start, end }) => page.rangeOf(page.condensed, start, end));
  return best.find((range) => range && !concealerOf(range.startContainer)) ?? best[0];
}

/** For a place to read from, the words beside a passage that is gone are near enough. */
export function locateNear(page: PageText, anchor: Anchor): Range | undefined {
  const neighbours = [anchor.after.slice(-contextLength / 2), anchor.before.slice(0, contextLength / 2)];
  let range = locate(page, anchor);
  for (const text of neighbours.filter(({ length }) => length >= distinctLength))
    range ??= locate(page, { text, before: "", after: "", depth: anchor.depth });
  return range;
}
