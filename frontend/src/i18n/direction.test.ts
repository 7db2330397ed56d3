import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const physical = [
  /\b(?:margin|padding|border)-(?:left|right)\b/,
  /^\s*(?:left|right):/,
  /(?:text-align|float): (?:left|right)/,
  /\b(?:margin|padding|inset): [^\s(]+ ([^\s(]+) [^\s(]+ (?!\1;)[^\s(]+;/,
];

test("styles name no left or right, so that they mirror", () => {
  const source = join(import.meta.dirname, "..");
  const found = readdirSync(source, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(svelte|css)$/.test(name))
    .filter((name) => !name.endsWith("SelectionBar.svelte")) // it stands at a point of the screen
    .flatMap((name) =>
      readFileSync(join(source, name), "utf8")
        .split("\n")
        .filter((line) => physical.some((pattern) => pattern.test(line)))
        .map((line) => `${name}: ${line.trim()}`),
    );
  expect(found).toEqual([]);
});
