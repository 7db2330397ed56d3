import type { Scanner, Word } from "./words";

export interface QueryWord extends Word {
  quoted: boolean;
  /** It must directly follow the word before, as in a phrase or a run of Chinese. */
  joined: boolean;
}

export interface Query {
  text: string;
  words: QueryWord[];
  /** Each is a word or phrase that rules a page out. */
  unwanted: QueryWord[][];
  /** Nothing follows the last word, so it may be unfinished. */
  open: boolean;
}

const longestText = 2000;
const mostWords = 64;
const quote = `"“”„＂«»「」`;
const itemPattern = new RegExp(
  String.raw`((?<![${quote}])[-－](?=[\p{L}${quote}]))?(?:[${quote}]([^${quote}]*)[${quote}]?|([^\s${quote}]+))`,
  "gu",
);

/** Reads words, "phrases", -words and -"phrases". An export is one site, so site: is passed over. */
export function parseQuery(typed: string, scanner: Scanner): Query {
  const text = typed.slice(0, longestText).replace(/[\u00ad\u200b]/g, "");
  let words: QueryWord[] = [];
  let unwanted: QueryWord[][] = [];
  for (const item of text.matchAll(itemPattern)) {
    const [, minus, phrase, run = ""] = item;
    if (/^site[:：]/i.test(run)) continue;
    const quoted = phrase !== undefined;
    const offset = item.index + (minus ? 1 : 0) + (quoted ? 1 : 0);
    const found = scanner.words(phrase ?? run).map((word, i, all): QueryWord => {
      const previous = all[i - 1];
      const inRun = word.unspaced && previous?.unspaced === true && previous.end === word.start;
      const joined = i > 0 && (quoted || minus !== undefined || inRun);
      return { ...word, start: offset + word.start, end: offset + word.end, quoted, joined };
    });
    if (!minus) words.push(...found);
    else if (found.length > 0) unwanted.push(found.slice(0, mostWords));
  }
  const [only, ...others] = unwanted.flat();
  // With nothing to take it from, "-v" is a thing to find.
  if (words.length === 0 && only?.term.length === 1 && !only.unspaced && others.length === 0)
    [words, unwanted] = [[only], []];
  words = words.slice(0, mostWords);
  const last = words.at(-1);
  return { text, words, unwanted: unwanted.slice(0, mostWords), open: last?.end === text.length && !last.unspaced };
}
