import { expect, test } from "vitest";
import { abridge } from "./passages";

test("only the text next to a change is kept", () => {
  const same = { kind: "same", text: `start ${"word ".repeat(200)}end` } as const;
  const stretches = abridge([same, { kind: "added", text: "new" }, same]);
  expect(stretches.map(({ kind }) => kind)).toEqual(["skipped", "same", "added", "same", "skipped"]);
  expect(stretches[1]?.text).toMatch(/^word .* end$/);
  expect(stretches[3]?.text).toMatch(/^start .* word$/);
});
