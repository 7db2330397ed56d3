import type { QueryWord } from "./query";
import { postings, type Row, type Shards } from "./shards";

// The bits of outline.Use in Go.
export const countMask = 31;
export const inContent = 1 << 5;
export const inTerm = 1 << 6;
export const inHeading = 1 << 7;
export const inTitle = 1 << 8;

/** Whether the term is known to be a word of its own on the page, and not just part of an identifier. */
export const isWhole = (use: number): boolean => use >= inTerm;

/** The bit that a term's use has if next ever follows it. */
export function before(next: string): number {
  let hash = 2166136261;
  for (const byte of new TextEncoder().encode(next)) hash = Math.imul(hash ^ byte, 16777619);
  return 1 << (9 + ((hash >>> 8) % 18));
}

/** A word of a query, with the terms that it stands for and the pages that have them. */
export interface Found extends QueryWord {
  prefix: boolean;
  forms: Set<string>;
  uses: Map<number, number>;
  weight: number;
}

export async function lookUp(shards: Shards, word: QueryWord, prefix: boolean): Promise<Found> {
  const isInitial = prefix && Array.from(word.term).length === 1;
  const rows = await shards.rows(isInitial ? `${word.term}*` : word.term, prefix && !isInitial);
  if (isInitial) rows.push(...(await shards.rows(word.term, false)));
  const forms = word.quoted || word.unspaced || word.joined ? [] : await formsOf(shards, word.term);
  const uses = new Map<number, number>();
  for (const row of new Set([...rows, ...forms])) {
    for (const [page, use] of postings(row)) {
      const earlier = uses.get(page) ?? 0;
      uses.set(page, ((earlier | use) & ~countMask) | Math.min((earlier & countMask) + (use & countMask), countMask));
    }
  }
  const weight = Math.log(1.2 + (shards.manifest.lengths.length - uses.size + 0.5) / (uses.size + 0.5));
  return { ...word, prefix, forms: new Set(forms.map(([term]) => term)), uses, weight };
}

const stemOf = ([term, stem]: Row): string => stem || term;

/** The rows that share a term's stem. A term that the site lacks takes the longest stem that it ends soon after. */
async function formsOf(shards: Shards, term: string): Promise<Row[]> {
  const shortestRoot = 3;
  if (term.length < shortestRoot || /[\d_+#]/.test(term)) return [];
  const near = await shards.rows(term.slice(0, shortestRoot), true);
  const own = near.find(([other]) => other === term);
  const stem = own ? stemOf(own) : guessStem(term, near);
  return near.filter((row) => stemOf(row) === stem);
}

function guessStem(term: string, near: Row[]): string {
  const endings = new Set(["s", "es", "ed", "ing"]);
  for (const row of near) endings.add(row[0].slice(stemOf(row).length));
  const fits = (stem: string): boolean => term.startsWith(stem) && endings.has(term.slice(stem.length));
  return near.map(stemOf).reduce((best, stem) => (stem.length > best.length && fits(stem) ? stem : best), "");
}

/** The commonest term that starts as this one does and is one slip away from it, or "". */
export async function respell(shards: Shards, term: string): Promise<string> {
  if (term.length < 4) return "";
  const digits = (text: string): string => text.replace(/\D/g, "");
  const rows = await shards.rows(Array.from(term)[0] ?? "", true);
  const near = rows.filter(([other]) => isOneSlip(term, other) && digits(other) === digits(term));
  return near.sort((a, b) => b[2].length - a[2].length)[0]?.[0] ?? "";
}

function isOneSlip(a: string, b: string): boolean {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i] && a.slice(i + 2) === b.slice(i + 2);
  return (
    a !== b &&
    (swapped || a.slice(i + 1) === b.slice(i + 1) || a.slice(i + 1) === b.slice(i) || a.slice(i) === b.slice(i + 1))
  );
}
