import { paint } from "./paint";
import { PageText, patternFor, reveal } from "./text";

/** Find in page. */
export class Finder {
  private page: PageText | null = null;
  private text = "";
  private matches: Range[] = [];
  private current = 0;

  /** Drops the page's text, after a frame in it has loaded. */
  forget(): void {
    this.page = null;
  }

  find(text: string, step: number): { count: number; current: number } {
    const isNew = text !== this.text;
    if (isNew || !this.page) {
      this.text = text;
      this.matches = text.trim() === "" ? [] : (this.page ??= new PageText()).matches(patternFor(text));
      paint("sitekeep-match", this.matches);
    }
    const firstInView = (): number => this.matches.findIndex((match) => match.getBoundingClientRect().bottom > 0);
    this.current = isNew ? Math.max(0, firstInView()) : this.current + step;
    const count = this.matches.length;
    this.current = count ? (this.current + count) % count : 0;
    const match = this.matches[this.current];
    if (match) reveal(match);
    paint("sitekeep-current", match ? [match] : []);
    return { count, current: match ? this.current + 1 : 0 };
  }
}

/** Marks a search's terms, and returns the first at or after the place that the address names. */
export function highlightTerms(terms: string[]): Range | undefined {
  const patterns = terms
    .filter((term) => term.trim() !== "")
    .sort((a, b) => b.length - a.length)
    // In alphabets that space their words, a term starts one.
    .map(
      (term) =>
        (/^[\d\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u.test(term) ? "(?<![a-z\\p{sc=Cyrillic}\\p{sc=Greek}])" : "") +
        patternFor(term),
    );
  const matches = patterns.length > 0 ? new PageText().matches(patterns.join("|")) : [];
  paint("sitekeep-term", matches);
  const section = document.querySelector(":target") ?? document.querySelector("main, [role=main], article");
  const follows = (match: Range): boolean =>
    !!section && (section.compareDocumentPosition(match.startContainer) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
  return matches.find(follows) ?? (location.hash ? undefined : matches[0]);
}
