/** Splits a snippet at its matches, so that it can be shown as text and never as markup. */
export function splitAtMarks(
  text: string,
  marks: readonly (readonly number[] | null)[],
): { text: string; marked: boolean }[] {
  const pieces = [];
  let done = 0;
  for (const mark of marks) {
    const [start = 0, end = 0] = mark ?? [];
    if (end <= done) continue;
    pieces.push(
      { text: text.slice(done, start), marked: false },
      { text: text.slice(Math.max(start, done), end), marked: true },
    );
    done = end;
  }
  return [...pieces, { text: text.slice(done), marked: false }].filter((piece) => piece.text);
}

/** Names the passage that a snippet shows: its first match, with the rest of it around that. */
export function anchorOf(snippet: string, marks: readonly (readonly number[] | null)[]) {
  const [start, end] = marks[0] ?? [];
  if (start === undefined) return undefined;
  const [before, after] = [snippet.slice(0, start).replace(/^…/, ""), snippet.slice(end).replace(/…$/, "")];
  return { text: snippet.slice(start, end), before, after };
}
