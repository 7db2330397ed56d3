import { expect, test } from "vitest";
import { arrange, pageOf, visibleLines } from "./contents";

const chapter = (title: string, level: number, ...urls: string[]) => ({ title, level, urls });
const names = { others: "Others", files: "Files" };

test("chapters nest by level, with listings and files in groups of their own", () => {
  const chapters = [
    chapter("Home", 0, "/"),
    chapter("Guides", 0),
    chapter("A", 1, "/a", "/a/2"),
    chapter("B", 0, "/b"),
  ];
  const { top, byPage } = arrange({ chapters, others: [chapter("May", 0, "/may")], files: [] }, names);
  const lines = visibleLines(top, () => true).map(({ entry, depth }) => "-".repeat(depth) + entry.label);
  expect(lines).toEqual(["Home", "Guides", "-A", "B", "Others", "-May"]);
  expect(byPage.get("/a/2")?.parent?.label).toBe("Guides");
});

test("a fragment is no part of a page's address, but a route is", () => {
  expect(["/a#b", "/a#/b", "/a#!/b", "/a#/"].map(pageOf)).toEqual(["/a", "/a#/b", "/a#!/b", "/a"]);
});
