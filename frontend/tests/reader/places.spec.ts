import { readFile } from "node:fs/promises";
import { expect, test } from "../harness/fixtures";
import { entries, html, isAtTop, marked, pdfOf, read, scrollToTop, update } from "../harness/shelf";

const alone = { scope: "page" } as const;

test("bookmarks and the place stay at their text, under lazy pictures and through a reload and an update", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  const picture = `<img loading="lazy" src="/shore.svg" width="600" alt="">`;
  website.extra["/log"] = html(`<title>Log</title>${entries(1, 60, picture)}`);
  const site = await backend.save(`${website.url}/log`, alone);
  const entry = (n: number) => frame.getByText(`Entry ${n}.`);
  const bookmark = page.getByRole("button", { name: "Bookmark this page" });
  await read(page, backend, site);
  await person.press("Bookmarks");
  for (const n of [20, 45]) {
    await expect(async () => {
      await scrollToTop(entry(n));
      await expect(bookmark).toHaveAttribute("aria-pressed", "false", { timeout: 1000 });
    }).toPass();
    await bookmark.click();
    await expect(page.getByRole("button", { name: `Entry ${n}.` })).toBeVisible();
    await expect(bookmark).toHaveAttribute("aria-pressed", "true");
  }
  await person.findsNoBarrier();
  await page.reload();
  await isAtTop(entry(45));
  await expect.poll(async () => (await backend.sites())[0]?.place?.anchor?.text).toMatch(/^Entry 45/);

  website.extra["/log"] = html(`<title>Log</title>${entries(100, 140)}${entries(1, 60, picture)}`);
  await update(backend, site);
  await read(page, backend, site);
  await expect(entry(140)).toBeAttached();
  await isAtTop(entry(45));
  await person.press("Bookmarks");
  await page.getByRole("button", { name: "Entry 20." }).click();
  await isAtTop(entry(20));
  await person.press("Zoom in");
  await person.press("Reading view");
  await expect(frame.locator("main")).toBeVisible();
  await isAtTop(entry(20));

  await page.getByRole("button", { name: "Remove the bookmark" }).first().click();
  await expect(page.getByRole("navigation").getByRole("list")).toBeFocused();
  const listed = await backend.api.GET("/api/sites/{site}/bookmarks", { params: { path: { site } } });
  expect(listed.data).toEqual({ bookmarks: [{ url: `${website.url}/log`, title: "Log" }] });
});

test("a PDF keeps its place, and takes shortcuts and Find", async ({ page, person, backend, website, frame }) => {
  website.extra["/shelf"] = html(`<title>Shelf</title><a href="/tables.pdf">Tables</a><a href="/torn.pdf">Torn</a>`);
  website.extra["/tables.pdf"] = pdfOf(Array.from({ length: 12 }, (_, i) => `Tides of month ${i + 1}.`));
  website.extra["/torn.pdf"] = { type: "application/pdf", body: "%PDF-1.4 and no more" };
  await read(page, backend, await backend.save(`${website.url}/shelf`, { maxDepth: 1, noSitemap: true }));
  await frame.getByRole("link", { name: "Torn" }).click();
  await expect(frame.getByText("locked with a password, or damaged")).toBeVisible();
  await person.press("Back");
  await frame.getByRole("link", { name: "Tables" }).click();
  await frame.getByText("month 1.").click();
  await page.keyboard.press("ControlOrMeta+f");
  await page.getByRole("textbox", { name: "Find in page" }).fill("MONTH 10");
  await expect(page.getByRole("search")).toContainText("1 of 1");
  await expect(frame.getByText("month 10.")).toBeInViewport();
  await page.keyboard.press("Escape");
  await expect.poll(async () => (await backend.sites())[0]?.place?.anchor?.text).toMatch(/^Tides of month 10/);
  await page.reload();
  await expect(frame.getByText("month 10.")).toBeInViewport();
  await expect(frame.locator("[data-number='10'] canvas")).toBeInViewport();
  await person.findsNoBarrier();
});

test("a frameset keeps its page and its place, and has a reading view", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  Object.assign(website.extra, {
    "/old/": html(
      `<title>Old</title><frameset cols="200,*"><frame src="menu"><frame name="text" src="one"></frameset>`,
    ),
    "/old/menu": html(`<a href="one" target="text">First</a> <a href="two" target="text">Second</a>`),
    "/old/one": html(`<title>One</title>${entries(1, 5)}`),
    "/old/two": html(`<title>Two</title>${entries(101, 170)}`),
  });
  await read(page, backend, await backend.save(`${website.url}/old/`));
  await person.press("Reading view");
  await expect(frame.getByText("Entry 5.")).toBeVisible();
  await person.press("Reading view");
  await frame.frameLocator("frame:first-child").getByRole("link", { name: "Second" }).click();
  const entry = frame.frameLocator("[name=text]").getByText("Entry 130.");
  await scrollToTop(entry);
  await expect.poll(async () => (await backend.sites())[0]?.place?.anchor?.text).toMatch(/^Entry 130/);
  await page.reload();
  await isAtTop(entry);
  await person.press("Reading view");
  await isAtTop(frame.getByText("Entry 130."));
});

test("highlights take notes, outlast an update, and are listed, searched and exported", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  const essay = (gone: string, before = "") =>
    html(`<title>Essay</title>${before}<p>A <b>limpet</b> lives here.</p>${entries(1, 30)}
    <p id="kept">The <i>limpet</i> returns to its scar.</p><p>${gone}</p>${entries(31, 60)}`);
  website.extra["/essay"] = essay("Whelks drill through shells.");
  const site = await backend.save(`${website.url}/essay`, alone);
  const body = frame.locator("body");
  await read(page, backend, site);
  await frame.locator("#kept i").dblclick();
  await person.press("Add a note");
  await page.getByRole("textbox", { name: "Note" }).fill("Seen in 臺灣 *twice*");
  await person.findsNoBarrier();
  await page.keyboard.press("Escape");
  await expect.poll(() => marked(body, "note")).toEqual(["limpet"]);
  await frame.getByText("Whelks").click({ clickCount: 3 });
  await expect(page.getByRole("toolbar")).toBeVisible();
  await person.findsNoBarrier();
  await person.press("Highlight");
  await expect.poll(() => marked(body, "highlight")).toEqual(["Whelks drill through shells."]);

  website.extra["/essay"] = essay("Crabs crack them.", `<p>One limpet more.</p>${entries(70, 99)}`);
  await update(backend, site);
  await page.goto(backend.address);
  await page.getByRole("button", { name: "Search everything" }).click();
  await page.keyboard.type("台湾");
  await page.getByRole("button", { name: "Seen in 臺灣" }).click();
  await expect(frame.locator("#kept")).toBeInViewport();
  await person.press("Notes");
  await expect(page.getByRole("button", { name: "Whelks" })).toContainText("no longer has this text");
  await person.findsNoBarrier();
  await frame.locator("#kept i").click();
  await expect(page.getByRole("textbox", { name: "Note" })).toHaveValue("Seen in 臺灣 *twice*");
  await person.press("Remove the highlight");
  await expect.poll(() => marked(body, "note")).toEqual([]);
  await person.press("Undo");
  await expect.poll(() => marked(body, "note")).toEqual(["limpet"]);

  await page.getByRole("searchbox", { name: "Search your notes" }).fill("whelk");
  await expect(page.getByRole("navigation").getByRole("listitem")).toHaveCount(1);
  const downloading = page.waitForEvent("download");
  await person.press("Export as Markdown");
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("Essay.md");
  expect(await readFile(await download.path(), "utf8")).toContain(
    `## [Essay](${website.url}/essay)\n\n> limpet\n\nSeen in 臺灣 \\*twice*\n\n> Whelks drill through shells.\n`,
  );
});
