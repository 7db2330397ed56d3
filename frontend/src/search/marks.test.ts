import { expect, test } from "vitest";
import { splitAtMarks } from "./marks";

test("overlapping marks neither lose nor repeat text", () => {
  const pieces = splitAtMarks("😀 <b>tide</b>", [
    [3, 8],
    [6, 10],
    [7, 9],
  ]);
  expect(pieces.map(({ text, marked }) => (marked ? `[${text}]` : text)).join("")).toBe("😀 [<b>ti][de]</b>");
});
