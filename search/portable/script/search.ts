import {
  before,
  countMask,
  type Found,
  inContent,
  inHeading,
  inTerm,
  inTitle,
  isWhole,
  lookUp,
  respell,
} from "./lookup";
import { Matcher } from "./matcher";
import { parseQuery, type Query, type QueryWord } from "./query";
import { type Hit, readPage } from "./reading";
import type { Shards } from "./shards";
import { Scanner } from "./words";

/** How many pages are read and put in order together. */
const batchSize = 20;

/** The hits of one query, read as they are asked for. */
export class Answer {
  readonly hits: Hit[] = [];
  corrected = "";
  private tried = 0;

  constructor(
    private readonly candidates: [page: number, score: number][],
    private readonly read: (page: number) => Promise<Hit | undefined>,
    private readonly needsReading: boolean,
  ) {}

  get hasMore(): boolean {
    return this.tried < this.candidates.length;
  }

  /** Whether total is worked out from the share of the pages read so far that had the phrase. */
  get estimated(): boolean {
    return this.needsReading && this.hasMore;
  }

  get total(): number {
    return Math.round((this.candidates.length * this.hits.length) / Math.max(this.tried, 1));
  }

  async readMore(signal: AbortSignal): Promise<void> {
    const batch: Hit[] = [];
    while (batch.length < batchSize && this.hasMore && !signal.aborted) {
      const next = this.candidates.slice(this.tried, (this.tried += batchSize));
      this.tried = Math.min(this.tried, this.candidates.length);
      const hits = await Promise.all(next.map(([page]) => this.read(page)));
      hits.forEach((hit, i) => hit && batch.push({ ...hit, score: hit.score + (next[i]?.[1] ?? 0) }));
    }
    this.hits.push(...batch.sort((a, b) => b.score - a.score));
  }
}

export class Engine {
  private readonly scanner: Scanner;
  private readonly averageLength: number;

  constructor(private readonly shards: Shards) {
    const { simplified, lengths } = shards.manifest;
    this.scanner = new Scanner(simplified);
    this.averageLength = lengths.reduce((sum, length) => sum + Math.abs(length), 0) / lengths.length;
  }

  /** If nothing matches as typed, it tries what may have been meant, and says so. */
  async search(text: string, typing: boolean, signal: AbortSignal): Promise<Answer> {
    const query = parseQuery(text, this.scanner);
    const answer = await this.asTyped(query, typing, signal);
    const corrected = answer.hits.length > 0 || signal.aborted ? query.text : await this.respelt(query);
    if (corrected === query.text) return answer;
    const second = await this.asTyped(parseQuery(corrected, this.scanner), false, signal);
    if (second.hits.length > 0) second.corrected = corrected;
    return second;
  }

  private async asTyped(query: Query, typing: boolean, signal: AbortSignal): Promise<Answer> {
    const last = query.words.at(-1);
    const mayComplete = query.open && !typing && last?.quoted === false && /..\D$/.test(last.term);
    const complete = (query.open && typing) || (mayComplete && (await this.looksUnfinished(last)));
    let answer = await this.attempt(query, complete, false, signal);
    if (answer.hits.length === 0 && mayComplete && !complete) answer = await this.attempt(query, true, false, signal);
    return answer.hits.length > 0 ? answer : this.attempt(query, complete, true, signal);
  }

  /** Whether a last word is far rarer than the words that it begins. */
  private async looksUnfinished(last: QueryWord): Promise<boolean> {
    const [rare, ratio] = [3, 5];
    const { uses } = await lookUp(this.shards, { ...last, quoted: true }, false);
    const typed = Array.from(uses.values()).filter(isWhole).length;
    return typed <= rare && (await lookUp(this.shards, last, true)).uses.size > typed * ratio;
  }

  private async respelt(query: Query): Promise<string> {
    let text = query.text;
    for (const word of query.words
      .filter(({ quoted, unspaced }) => !quoted && !unspaced)
      .slice(0, 8)
      .reverse()) {
      if ((await lookUp(this.shards, word, false)).uses.size > 0) continue;
      const spelling = await respell(this.shards, word.term);
      if (spelling) text = text.slice(0, word.start) + spelling + text.slice(word.end);
    }
    return text;
  }

  private async attempt(query: Query, complete: boolean, inFurniture: boolean, signal: AbortSignal): Promise<Answer> {
    const words = await Promise.all(
      query.words.map((word, i, all) => lookUp(this.shards, word, complete && i === all.length - 1)),
    );
    const unwanted = await Promise.all(
      query.unwanted.map((group) => Promise.all(group.map((word) => lookUp(this.shards, word, false)))),
    );
    const matcher = new Matcher(words, this.scanner);
    const vetoes = unwanted.filter((group) => group.length > 1).map((group) => new Matcher(group, this.scanner));
    const snippets = new Set<string>();
    const read = async (page: number): Promise<Hit | undefined> => {
      const { path, text } = await this.shards.page(page);
      if (signal.aborted || vetoes.some((veto) => readPage(path, text, veto, false))) return undefined;
      const hit = readPage(path, text, matcher, inFurniture);
      // A footer is the same on every page, and one hit is enough for it.
      const marked = hit?.snippet.slice(hit.marks[0]?.[0], hit.marks[0]?.[1]) ?? "";
      if (inFurniture && snippets.has(marked)) return undefined;
      snippets.add(marked);
      return hit;
    };
    const singles = unwanted.filter((group) => group.length === 1).flat();
    const candidates = this.candidates(words, singles, inFurniture);
    const needsReading = vetoes.length > 0 || words.some(({ joined, quoted }) => joined || quoted);
    const answer = new Answer(inFurniture ? candidates.slice(0, batchSize) : candidates, read, needsReading);
    await answer.readMore(signal);
    return answer;
  }

  private candidates(words: Found[], unwanted: Found[], inFurniture: boolean): [page: number, score: number][] {
    const follows = words.map((word, i) => (i === 0 || word.prefix ? 0 : before(word.term)));
    const found: [number, number][] = [];
    for (const page of words[0]?.uses.keys() ?? []) {
      const uses = words.map((word) => word.uses.get(page) ?? -1);
      const mayFollow = (i: number): boolean => ((uses[i - 1] ?? 0) & (follows[i] ?? 0)) === follows[i];
      const has = (use: number, i: number): boolean =>
        use >= 0 && (inFurniture || (use & inContent) !== 0) && (!words[i]?.joined || mayFollow(i));
      if (uses.every(has) && !unwanted.some((word) => (word.uses.get(page) ?? 0) & inContent)) {
        found.push([page, this.roughScore(page, words, uses)]);
      }
    }
    return found.sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  }

  /** BM25, with more for words in titles and headings, and less for a file that isn't a page. */
  private roughScore(page: number, words: Found[], uses: number[]): number {
    const length = this.shards.manifest.lengths[page] ?? 1;
    const damping = 0.6 + 0.6 * Math.sqrt(Math.abs(length) / this.averageLength);
    let [score, total] = [0, 0];
    words.forEach(({ weight }, i) => {
      const use = uses[i] ?? 0;
      score += weight * ((1.5 * (use & countMask)) / ((use & countMask) + damping) + placeWorth(use));
      total += weight;
    });
    return score / total + placeWorth(uses.reduce((all, use) => all & use)) - (length < 0 ? 1 : 0);
  }
}

function placeWorth(use: number): number {
  if (use & inTitle) return 0.8;
  if (use & inHeading) return 0.5;
  return use & inTerm ? 0.3 : 0;
}
