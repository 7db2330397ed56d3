// Cuts text into terms exactly as the Go package search/internal/words does. A test holds the two together.

export interface Word {
  term: string;
  start: number;
  end: number;
  /** A character of a script that is written without spaces. */
  unspaced: boolean;
}

const longestTerm = 64;
const unspacedRanges = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9f\u{20000}-\u{3ffff}`;
const character = String.raw`(?=[${unspacedRanges}])[\p{L}\u3007]`;
const letter = String.raw`(?!${character}|[\ufe00-\ufe0f])[\p{L}\p{Nd}\p{M}_\uff3f]`;
const wordPattern = new RegExp(String.raw`(${character}[\p{M}\uff9e\uff9f]*)|(?:${letter})+`, "gu");
const accents =
  /(?<!и)\u0306|[\u0300-\u0305]|[\u0307-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|[\ufe00-\ufe0f]|[\u{e0100}-\u{e01ef}]|[\u0640 ]/gu;
const plainLetters = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

export class Scanner {
  private readonly forms = new Map(Object.entries(plainLetters));

  /** simplified lists each Traditional character followed by its Simplified form. */
  constructor(simplified: string) {
    for (const [, from = "", to = ""] of simplified.matchAll(/(.)(.)/gu)) this.forms.set(from, to);
  }

  words(text: string): Word[] {
    const found: Word[] = [];
    for (const match of text.matchAll(wordPattern)) {
      const unspaced = match[1] !== undefined;
      let end = match.index + match[0].length;
      if (!unspaced) end += signsAfter(match[0], text.slice(end, end + 3));
      let term = this.fold(text.slice(match.index, end));
      if (!unspaced && term.length > longestTerm) term = Array.from(term).slice(0, longestTerm).join("");
      if (/[^_]/.test(term)) found.push({ term, start: match.index, end, unspaced });
    }
    return found;
  }

  /** The parts of an identifier such as pg_dump, getElementById or C++. */
  parts(word: string): string[] {
    if (!/[_+#]|.[A-Z]/.test(word) || new TextEncoder().encode(word).length > 2 * longestTerm) return [];
    return word
      .split(/[_+#]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/)
      .filter((part) => part !== "" && part !== word)
      .map((part) => this.fold(part));
  }

  /** A word without its case, accents, width or Traditional forms. */
  fold(word: string): string {
    if (/^\w*$/.test(word)) return word.toLowerCase();
    const bare = word.normalize("NFKD").toLowerCase().replace(accents, "");
    return Array.from(bare, (c) => this.forms.get(c) ?? c)
      .join("")
      .normalize("NFC");
  }
}

function signsAfter(word: string, rest: string): number {
  if (/^(\+\+|＋＋)(?![a-zA-Z])/.test(rest)) return 2;
  return /^[#＃](?![a-zA-Z])/.test(rest) && Array.from(word).length === 1 ? 1 : 0;
}
