/** What narrows and orders a search. Dates are as 2021-02-04, and both count as within. */
export interface Filters {
  author: string;
  tag: string;
  after: string;
  before: string;
  sort: "" | "newest" | "oldest";
}

export const noFilters = (): Filters => ({ author: "", tag: "", after: "", before: "", sort: "" });

/** Writes the filters as the operators that one could type. The text stays last, since its last word may be unfinished. */
export function withFilters(text: string, { author, tag, after, before }: Filters): string {
  const quoted = (name: string) => `"${name.replace(/["“”„＂«»「」]/g, " ")}"`;
  // A year that is still being typed reads as 0002, 0020 and 0202.
  const isWhole = (day: string) => /^[1-8]\d{3}-/.test(day);
  const dayAfter = (day: string) => new Date(Date.parse(day) + 86_400_000).toISOString().slice(0, 10);
  const operators = [
    author && `author:${quoted(author)}`,
    tag && `tag:${quoted(tag)}`,
    isWhole(after) && `after:${after}`,
    isWhole(before) && `before:${dayAfter(before)}`,
  ];
  return [...operators, text].filter(Boolean).join(" ");
}
