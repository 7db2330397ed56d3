import languages from "virtual:languages";
import { describe, expect, test } from "vitest";
import { wordsOf } from "../../vite.languages";
import { choose, translate } from "./catalogue";
import { formatAddress, formatDay, formatDuration, formatSize, plain } from "./format";

// That each language is complete is tested beside the catalogue, in Go.
describe("messages", () => {
  test.each(languages)("none has jargon in $name", async ({ tag, load }) => {
    const { default: words } = await load();
    const jargon = /[Rr]obots|[Cc]rawl|[Ss]itemap|\b[Dd]epth|\bURL|HTTP|\b[45]\d\d\b|爬/;
    expect(words.tag).toBe(tag);
    expect(Object.entries(words.messages).filter(([, text]) => jargon.test(JSON.stringify(text)))).toEqual([]);
  });

  test("each is used", () => {
    const used = Object.values(
      import.meta.glob(["../**/*.{ts,svelte}", "!./**"], { query: "?raw", import: "default", eager: true }),
    ).join();
    expect(Object.keys(wordsOf("en").messages).filter((key) => !new RegExp(`["']${key}["']`).test(used))).toEqual([]);
  });
});

test("values are filled in once, as text, and keep their own direction", () => {
  expect(translate(wordsOf("zh"), "removed", { title: "a|b {title} $&" })).toBe("已移除“a|b {title} $&”");
  expect(translate(wordsOf("ar"), "removed", { title: "C++" })).toContain("\u2068C++\u2069");
});

test.each([
  ["en", 1, "1 page"],
  ["en", 1200, "1,200 pages"],
  ["ar", 2, "صفحتان"],
])("in %s, %d takes its own form", (tag, count, text) =>
  expect(translate(wordsOf(tag), "pageCount", { count })).toBe(text),
);

test.each([
  [["zh-TW", "en"], "zh-Hant"],
  [["zh-HK"], "zh-Hant"],
  [["it", "zh_CN"], "zh"],
  [["en-US", "zh-CN"], "en"],
  [["pt-PT"], "pt"],
  [["zha", "?!", ""], "en"],
])("%j speaks %s", (preferred, tag) =>
  expect(choose([{ tag: "en" }, { tag: "pt" }, { tag: "zh" }, { tag: "zh-Hant" }], preferred).tag).toBe(tag),
);

test.each([
  ["It was refused. (HTTP 403)", "It was refused."],
  ["已略过。（robots.txt）", "已略过。"],
  ["نفد الوقت. (\u2068overlays\u2069)", "نفد الوقت."],
  ["Time ran out. (overlays)", "Time ran out."],
  ["A button was held back. (Buy now)", "A button was held back. (Buy now)"],
])("%s is told as %s", (message, told) => expect(plain(message)).toBe(told));

test("sizes, times and days are round", () => {
  const sizes = [0, 12, 999_600, 1_250_000, 5e9].map((bytes) => formatSize(bytes, "en").replace("\u00a0", " "));
  expect(sizes).toEqual(["0 KB", "1 KB", "1 MB", "1.3 MB", "5 GB"]);
  expect([1, 58, 7200].map((seconds) => formatDuration(seconds, "en"))).toEqual(["5 seconds", "1 minute", "2 hours"]);
  expect(formatDay("2030-03-09T23:59", "zh", new Date("2030-03-10T00:01"))).toBe("昨天");
});

test.each([
  ["https://www.example.org/", "example.org"],
  ["http://example.org/%E6%BD%AE/", "example.org/潮/"],
  ["http://example.org/%E2%80%AEfdp.exe", "example.org/%E2%80%AEfdp.exe"],
  ["http://example.org/%B3%B1", "example.org/%B3%B1"],
])("%s is shown as %s", (address, shown) => expect(formatAddress(address)).toBe(shown));
