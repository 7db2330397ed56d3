import type { Heading } from "./protocol";

export const mostHeadings = 1000;

/** The page's own headings. One without an id is given one. */
export function readHeadings(): Heading[] {
  const all = [...document.querySelectorAll<HTMLElement>("h1, h2, h3, h4")];
  const shown = all.filter((heading) => heading.getClientRects().length > 0 && heading.innerText.trim() !== "");
  const own = shown.filter((heading) => !heading.closest("nav, aside, footer, [role=navigation]"));
  return own.slice(0, mostHeadings).map((heading, i) => {
    heading.id ||= `sitekeep-heading-${String(i)}`;
    const text = heading.innerText.replace(/\s+/g, " ").replace(/\s*[¶§]\s*$|\s#\s*$/, "");
    return { level: Number(heading.localName[1]), text: text.trim().slice(0, 200), id: heading.id };
  });
}

/** The id of the last heading that the reader has passed, or "". */
export function currentHeading(headings: Heading[]): string {
  const isPassed = ({ id }: Heading): boolean =>
    (document.getElementById(id)?.getBoundingClientRect().top ?? Infinity) < innerHeight / 4;
  return headings.filter(isPassed).pop()?.id ?? "";
}
