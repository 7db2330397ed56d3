import { expect, test } from "vitest";
import { findSection, selection, withTick, type Section, type Ticks } from "./sections";

const section = (path: string, pages: number, ...sections: Section[]): Section => ({
  path,
  name: path,
  pages,
  sections,
});
const site = section("/", 100, section("/a/", 60, section("/a/x/", 20), section("/a/y/", 30)), section("/ab/", 25));

const after = (...clicks: [string, boolean][]) =>
  selection(
    site,
    clicks.reduce<Ticks>((ticks, [path, ticked]) => withTick(ticks, findSection(site, path)!, ticked), {}),
  );

test("everything is saved until something is unticked", () => {
  expect(after()).toEqual({ include: [], exclude: [], pages: 100 });
  expect(after(["/a/x/", false], ["/ab/", false])).toEqual({ include: [], exclude: ["/a/x/", "/ab/"], pages: 55 });
});

test("starting from nothing saves only what is ticked", () => {
  expect(after(["/", false]).pages).toBe(0);
  expect(after(["/", false], ["/a/", true], ["/a/y/", false])).toEqual({
    include: ["/a/"],
    exclude: ["/a/y/"],
    pages: 30,
  });
});

test("a ticked part of an unticked section is not excluded with it", () => {
  expect(after(["/a/", false], ["/a/x/", true]).exclude).toEqual(["/a/y/"]);
});

test("ticking a section settles all its parts", () => {
  expect(after(["/a/x/", false], ["/ab/", false], ["/a/", true]).exclude).toEqual(["/ab/"]);
});
