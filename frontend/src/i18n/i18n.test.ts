import { describe, expect, test } from "vitest";
import { formatAddress, formatDay, formatDuration, formatSize } from "./format";
import { messages } from "./messages";
import { chooseLanguage, plain, translate } from "./translate";

const entries = Object.entries(messages);
const placeholders = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort();

describe("messages", () => {
  test("each is in both languages, with the same values", () => {
    const incomplete = entries.filter(
      ([, [english, chinese]]) =>
        !/[a-z]/i.test(english) ||
        !/\p{Script=Han}/u.test(chinese) ||
        String(placeholders(english)) !== String(placeholders(chinese)),
    );
    expect(incomplete).toEqual([]);
  });

  test("none has jargon", () => {
    expect(
      entries.filter(([, both]) => /robots|crawl|sitemap|\bdepth|\bURL|HTTP|\b[45]\d\d\b|爬/i.test(both.join())),
    ).toEqual([]);
  });

  test("each is declared once, and used", () => {
    const read = (files: Record<string, string>) => Object.values(files).join();
    const used = read(
      import.meta.glob(["../**/*.{ts,svelte}", "!./**"], { query: "?raw", import: "default", eager: true }),
    );
    const declared = read(import.meta.glob("./messages/*.ts", { query: "?raw", import: "default", eager: true }));
    expect(entries.map(([key]) => key).filter((key) => !new RegExp(`["']${key}["']`).test(used))).toEqual([]);
    expect(declared.match(/^ {2}\w+: \[/gm)).toHaveLength(entries.length);
  });
});

test("values are filled in once, as text", () => {
  expect(translate(messages.pageCount, "en", { count: 1 })).toBe("1 page");
  expect(translate(messages.pageCount, "en", { count: 1200 })).toBe("1,200 pages");
  expect(translate(messages.removed, "zh", { title: "a|b {title} $&" })).toBe("已移除“a|b {title} $&”");
});

test.each([
  [["zh-TW", "en"], "zh"],
  [["fr", "zh-CN"], "zh"],
  [["en-US", "zh-CN"], "en"],
  [["zha"], "en"],
])("%j speaks %s", (tags, language) => expect(chooseLanguage(tags)).toBe(language));

test.each([
  ["It was refused. (HTTP 403)", "It was refused."],
  ["已略过。（robots.txt）", "已略过。"],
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
