import { expect, test } from "vitest";
import { arrange, pageOf, visibleLines } from "./contents";

function outline(titles: Record<string, string>) {
  const pages = Object.entries(titles).map(([path, title]) => ({
    url: `https://example.org${path}`,
    title,
    type: "text/html",
  }));
  return visibleLines(arrange(pages).top, () => true).map(({ entry, depth }) => "-".repeat(depth) + entry.label);
}

test("a folder takes its index page's title, and folders around the whole copy go", () => {
  expect(
    outline({ "/v2/en/": "Home", "/v2/en/api/a.html": "A", "/v2/en/api/index.html": "Reference", "/v2/en/faq/b": "B" }),
  ).toEqual(["Home", "Reference", "-A", "faq", "-B"]);
});

test("queries, routes and a second index are pages of their own", () => {
  expect(outline({ "/": "Top", "/index.php": "Again", "/?p=2": "Two", "/#/a/b": "Route", "/x.pdf": "" })).toEqual([
    "Top",
    "Again",
    "Two",
    "Route",
    "x.pdf",
  ]);
});

test("an ending that most titles share is dropped", () => {
  expect(outline({ "/a": "os — Files — Manual", "/b": "B — Manual", "/c": "C — Manual", "/d": "Manual" })).toEqual([
    "os — Files",
    "B",
    "C",
    "Manual",
  ]);
});

test("so is a beginning, and pages that all have one title go by their addresses", () => {
  expect(outline({ "/a": "Talk - Beans", "/b": "Talk - Peas - 2", "/c": "Talk - Kale" })).toEqual([
    "Beans",
    "Peas - 2",
    "Kale",
  ]);
  expect(outline({ "/": "Garden", "/#/soil": "Garden", "/water": "Garden" })).toEqual(["Garden", "soil", "water"]);
});

test.each([
  [
    ["Preface", "Chapter 10. Tides", "2.10. Mud", "Index", "Chapter 2. Shores", "2.9. Sand", "7 wonders"],
    ["Preface", "Chapter 2. Shores", "2.9. Sand", "2.10. Mud", "Chapter 10. Tides", "Index", "7 wonders"],
  ],
  [
    ["1.1. 海岸", "第 2 章 潮汐", "第1章 导言"],
    ["第1章 导言", "1.1. 海岸", "第 2 章 潮汐"],
  ],
])("numbered sections are put in order: %j", (met, shown) => {
  expect(outline(Object.fromEntries(met.map((title, at) => [`/${at}.html`, title])))).toEqual(shown);
});

test("a fragment is no part of a page's address, but a route is", () => {
  expect(["/a#b", "/a#/b", "/a#!/b", "/a#/"].map(pageOf)).toEqual(["/a", "/a#/b", "/a#!/b", "/a"]);
});
