import table from "../../../../search/internal/words/simplified.txt";
import { Scanner } from "../../../../search/portable/script/words";

/** Text as search compares it, with the offset in the original of each of its characters. */
export interface Folded {
  text: string;
  origins: number[];
}

const letters = new Map<string, string>();
let scanner: Scanner | undefined;

function foldLetter(letter: string): string {
  if (/^\s/.test(letter)) return " ";
  if (/[‘’]/.test(letter)) return "'";
  if (/[“”]/.test(letter)) return '"';
  if (/[\u00ad\u200b\u2060]/.test(letter)) return "";
  return (scanner ??= new Scanner(table.replace(/^#.*|\s/gm, ""))).fold(letter);
}

/** Drops case, accents, width and Traditional forms, and whatever `ignored` matches. */
export function fold(original: string, ignored?: RegExp): Folded {
  const pieces: string[] = [];
  const origins: number[] = [];
  for (const { 0: piece, 1: plain, index } of original.matchAll(/([!-~]+)(?!\p{M})|[^](?:\p{M}|[\uff9e\uff9f])*/gu)) {
    const folded = plain?.toLowerCase() ?? letters.get(piece) ?? foldLetter(piece);
    if (!plain) letters.set(piece, folded);
    if (!plain && ignored?.test(folded)) continue;
    pieces.push(folded);
    for (let i = 0; i < folded.length; i++) origins.push(plain ? index + i : index);
  }
  return { text: pieces.join(""), origins };
}

/** Folded text without spaces or a heading's signs, which differ between a page, its reading view and a snippet of it. */
export const condense = (original: string): Folded => fold(original, /^[\0 ¶§]$/);

/** A pattern for text as typed. Any run of spaces matches any other, and a line of source may end inside a Chinese word. */
export function patternFor(typed: string): string {
  return fold(typed)
    .text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/ +/g, " +")
    .replace(/(\p{sc=Han})(?=\p{sc=Han})/gu, "$1 *");
}
