import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { href, parseRoute, type Route } from "./routes";
import { commandFor, type KeyPress } from "./shortcuts";

const press = (key: string, more: Partial<KeyPress> = {}): KeyPress => ({
  ...{ key, code: "", ctrlKey: false, metaKey: false, altKey: false, shiftKey: false },
  ...more,
});

test.each<Route>([
  { screen: "settings" },
  { screen: "site", site: "a1", tab: "changes" },
  { screen: "read", site: "a1", url: "https://example.org/?a=b&c#/d?e", terms: ["C++", "潮"], capture: 7 },
])("$screen survives the address bar", (route) => expect(parseRoute(href(route))).toEqual(route));

test("an unknown address leads to the library", () => expect(parseRoute("#/read")).toEqual({ screen: "library" }));

test("shortcuts follow the system and the keyboard", () => {
  expect(commandFor(press("k", { metaKey: true }), true)).toBe("search");
  expect(commandFor(press("k", { ctrlKey: true }), true)).toBeUndefined();
  expect(commandFor(press("л", { ctrlKey: true, code: "KeyK" }), false)).toBe("search");
  expect(commandFor(press("[", { ctrlKey: true, altKey: true }), false)).toBeUndefined(); // AltGr
  expect(commandFor(press("ArrowLeft", { altKey: true }), false)).toBe("back");
});

test("the window's menus use the same keys", () => {
  const menus = readFileSync(new URL("../../../app/window_menu.go", import.meta.url), "utf8");
  const items = [...menus.matchAll(/add\(\w+, "(\w+)", "(.)"/g)];
  expect(items.length).toBeGreaterThan(10);
  expect(items.map(([, , key = ""]) => commandFor(press(key, { ctrlKey: true }), false))).toEqual(
    items.map(([, name]) => name),
  );
});
