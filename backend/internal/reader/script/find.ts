import { concealerOf, mayOpen, unfold } from "./conceal";
import { patternFor } from "./fold";
import { paint } from "./paint";
import { scrollTo } from "./sight";
import type { Content, PageText } from "./text";

/** The matches that show, or that a reader could open. */
function reachable(matches: Range[]): Range[] {
  const known = new Map<Element, boolean>();
  const openable = new Map<Element, boolean>();
  return matches.filter((match) => {
    const concealer = concealerOf(match.startContainer, known);
    if (concealer && !openable.has(concealer)) openable.set(concealer, mayOpen(concealer));
    return !concealer || openable.get(concealer);
  });
}

/** Find in page. */
export class Finder {
  private searched?: PageText;
  private matches: Range[] = [];
  private index = 0;
  text = "";

  constructor(private readonly content: Content) {}

  get current(): Range | undefined {
    return this.matches[this.index];
  }

  find(text: string, step: number): { count: number; current: number } {
    const isNew = text !== this.text || this.matches.length === 0;
    if (text.trim() === "") [this.text, this.matches] = ["", []];
    else if (isNew || this.searched !== this.content.text) {
      [this.text, this.searched] = [text, this.content.text];
      this.matches = reachable(this.searched.matches(patternFor(text)));
    }
    const isAhead = (match: Range): boolean =>
      match.getBoundingClientRect().bottom > 0 && !concealerOf(match.startContainer);
    this.index = isNew ? Math.max(0, this.matches.findIndex(isAhead)) : this.index + step;
    if (isNew || step !== 0) this.show(step);
    paint("sitekeep-match", this.matches);
    paint("sitekeep-current", this.current ? [this.current] : []);
    return { count: this.matches.length, current: this.current ? this.index + 1 : 0 };
  }

  /** Brings the current match into view, and drops any that turns out to be in something that nothing opens. */
  private show(step: number): void {
    while (this.matches.length > 0) {
      this.index = (this.index + this.matches.length) % this.matches.length;
      const match = this.current;
      if (!match) return;
      if (unfold(match.startContainer, false)) return scrollTo(match);
      const closed = concealerOf(match.startContainer);
      const stays = (other: Range): boolean => other !== match && !closed?.contains(other.startContainer);
      this.index = this.matches.slice(0, this.index).filter(stays).length - (step < 0 ? 1 : 0);
      this.matches = this.matches.filter(stays);
    }
  }
}

/** Marks a search's terms, and returns the first at or after the place that the address names. */
export function markTerms(content: Content, terms: string[]): Range | undefined {
  const patterns = terms
    .filter((term) => term.trim() !== "")
    .sort((a, b) => b.length - a.length)
    // In alphabets that space their words, a term starts one.
    .map(
      (term) =>
        (/^[\d\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u.test(term) ? "(?<![a-z\\p{sc=Cyrillic}\\p{sc=Greek}])" : "") +
        patternFor(term),
    );
  const matches = patterns.length > 0 ? reachable(content.text.matches(patterns.join("|"))) : [];
  paint("sitekeep-term", matches);
  const section = document.querySelector(":target") ?? document.querySelector("main, [role=main], article");
  const follows = (match: Range): boolean =>
    !!section && (section.compareDocumentPosition(match.startContainer) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
  return matches.find(follows) ?? (location.hash ? undefined : matches[0]);
}
