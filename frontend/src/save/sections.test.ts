import { expect, test } from "vitest";
import {
  asTicks,
  findSection,
  selection,
  ticksUnder,
  withSection,
  withTick,
  type Section,
  type Ticks,
} from "./sections";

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
  expect(after()).toEqual({ ticks: {}, pages: 100, nothing: false });
  expect(after(["/a/x/", false], ["/ab/", false])).toMatchObject({
    ticks: { "/a/x/": false, "/ab/": false },
    pages: 55,
  });
});

test("starting from nothing saves only what is ticked", () => {
  expect(after(["/", false])).toMatchObject({ pages: 0, nothing: true });
  expect(after(["/", false], ["/a/", true], ["/a/y/", false])).toEqual({
    ticks: { "/": false, "/a/": true, "/a/y/": false },
    pages: 30,
    nothing: false,
  });
});

test("a ticked part of an unticked section is saved, and no more of it", () => {
  expect(after(["/a/", false], ["/a/x/", true])).toMatchObject({ ticks: { "/a/": false, "/a/x/": true }, pages: 60 });
});

test("ticking a section settles all its parts", () => {
  expect(after(["/a/x/", false], ["/ab/", false], ["/a/", true]).ticks).toEqual({ "/ab/": false });
});

test("of the ticks outside the tree in view, only the one around it counts", () => {
  const root = findSection(site, "/a/")!;
  expect(selection(root, ticksUnder(root, { "/": false, "/ab/": true })).ticks).toEqual({ "/a/": false });
});

test("a section that the site no longer lists keeps its tick", () => {
  expect(selection(withSection(site, "/a/old/one/"), { "/a/old/one/": false }).ticks).toEqual({ "/a/old/one/": false });
});

test("patterns for plain folders are shown as ticks, and others stay", () => {
  expect(asTicks({ include: ["/a/"], exclude: ["/a/y/", "*.zip"] })).toEqual({
    include: [],
    exclude: ["*.zip"],
    sections: { "/": false, "/a/": true, "/a/y/": false },
  });
  expect(asTicks({ include: ["/a/", "2024"] })).toMatchObject({ include: ["/a/", "2024"], sections: {} });
});
