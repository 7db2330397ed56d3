import type { Found } from "./lookup";
import type { Scanner, Word } from "./words";

/** A word of a query, or a phrase, found in a line. */
export interface Match {
  start: number;
  end: number;
  /** The position of its first word in the line, and how many it has. */
  position: number;
  size: number;
  /** Which of the query's groups it is. */
  group: number;
  /** 1 as typed, less in another form or as part of an identifier. */
  likeness: number;
}

/** Finds a query in lines of text. A group is a word, or the words that must be side by side. */
export class Matcher {
  readonly groups: Found[][] = [];
  private readonly shares: number[];

  constructor(
    words: Found[],
    private readonly scanner: Scanner,
  ) {
    for (const word of words) {
      if (word.joined) this.groups.at(-1)?.push(word);
      else this.groups.push([word]);
    }
    const weigh = (group: Found[]): number => group.reduce((sum, word) => sum + word.weight, 0);
    this.shares = this.groups.map((group) => weigh(group) / weigh(words));
  }

  /** The matches in a line, and how many words other than numbers it has. */
  find(line: string): { matches: Match[]; length: number } {
    const words = this.scanner.words(line);
    const matches: Match[] = [];
    words.forEach((first, position) => {
      this.groups.forEach((wanted, group) => {
        let likeness = 1;
        for (const [i, one] of wanted.entries()) {
          likeness *= this.likeness(one, wanted[i - 1], words, position + i, line);
          if (likeness === 0) return;
        }
        const end = words[position + wanted.length - 1]?.end ?? first.end;
        matches.push({ start: first.start, end, position, size: wanted.length, group, likeness });
      });
    });
    return { matches, length: words.filter((word) => !/^\d/.test(word.term)).length };
  }

  /** The share of the query that the matches make up, rare words counting for more. */
  cover(matches: Match[]): number {
    const best = this.shares.map(() => 0);
    for (const { group, likeness } of matches) best[group] = Math.max(best[group] ?? 0, likeness);
    return this.shares.reduce((sum, share, group) => sum + share * (best[group] ?? 0), 0);
  }

  /** Whether the whole query is among the matches, in order and side by side. */
  hasSequence(matches: Match[]): boolean {
    const reached = new Set<string>();
    return matches.some(({ group, position, size }) => {
      if (group > 0 && !reached.has([group, position].join())) return false;
      reached.add([group + 1, position + size].join());
      return group === this.groups.length - 1;
    });
  }

  private likeness(
    wanted: Found,
    wantedBefore: Found | undefined,
    words: Word[],
    position: number,
    line: string,
  ): number {
    const word = words[position];
    if (!word) return 0;
    if (word.term === wanted.term) {
      const inRun = wanted.unspaced && wantedBefore?.unspaced === true && wantedBefore.end === wanted.start;
      return inRun && line.slice(words[position - 1]?.end, word.start).trim() !== "" ? 0 : 1;
    }
    const stands = (term: string): boolean =>
      term === wanted.term || wanted.forms.has(term) || (wanted.prefix && term.startsWith(wanted.term));
    if (stands(word.term)) return 0.9;
    const mayBePart = !wanted.quoted && !word.unspaced && word.term.includes(wanted.term.slice(0, 3));
    return mayBePart && this.scanner.parts(line.slice(word.start, word.end)).some(stands) ? 0.5 : 0;
  }
}
