import { page as webPage } from "../harness/almanac";
import { expect, test } from "../harness/fixtures";

test("sites are renamed, sorted, removed and brought back", async ({ page, person, backend, website }) => {
  await backend.save(website.url);
  await backend.save(`${website.url}/birds/`);
  await page.goto(backend.address);
  const titles = page.getByRole("listitem").getByRole("heading");
  await expect(titles).toHaveText(["Birds", "Shore Almanac"]);
  await expect(page.getByRole("listitem").locator("img")).toHaveCount(2);
  await person.findsNoBarrier();

  await person.pick("More for Birds", "Rename…");
  await person.type(page.getByRole("textbox", { name: "Name" }), "Waders");
  await person.findsNoBarrier();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "More for Waders" })).toBeFocused();
  await person.select(page.getByLabel("Sort by"), "By name");
  await expect(titles).toHaveText(["Shore Almanac", "Waders"]);

  await person.pick("More for Waders", "Remove");
  await expect(titles).toHaveText(["Shore Almanac"]);
  await person.press("Undo");
  await expect(titles).toHaveText(["Shore Almanac", "Waders"]);

  await person.type(page.getByRole("textbox"), `${website.url}\n`);
  await expect(page.getByText("This site is already in your library.")).toBeVisible();
});

test("what is missing is told by reason, and can be tried again or saved anyway", async ({
  page,
  person,
  backend,
  website,
}) => {
  await backend.save(website.url, { exclude: ["/birds/tern.html"] });
  await page.goto(backend.address);
  await person.pick("More for Shore Almanac", "About this copy");
  const group = (reason: string) => page.getByRole("listitem").filter({ hasText: reason }).first();
  await expect(page.getByRole("region", { name: "Size by kind" })).toContainText("Pictures");
  await expect(group("asks programs not to copy")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText(/robots|HTTP/);

  await person.use(group("asks programs not to copy").getByRole("button", { name: "Details" }));
  await expect(page.getByText("(robots.txt)")).toBeVisible();
  await expect(page.getByRole("button", { name: "Save this one anyway" })).toBeHidden();

  await person.use(group("You chose to leave out").getByRole("button", { name: "Details" }));
  await person.findsNoBarrier();
  await person.press("Save this one anyway");
  await expect(group("You chose to leave out")).toBeHidden();
  await expect.poll(() => website.requests).toContain("/birds/tern.html");

  website.extra["/locked.html"] = webPage("Unlocked", "<p>Open at last.</p>");
  await person.use(group("refused access").getByRole("button", { name: "Try it again" }));
  await expect(group("refused access")).toBeHidden();
});

test("an update shows what changed, and opens the earlier version", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  await backend.save(website.url);
  await page.goto(backend.address);
  await person.pick("More for Shore Almanac", "About this copy");
  await person.follow("Options");
  await person.select(page.getByLabel("Update by itself"), "Every day");
  await expect.poll(async () => (await backend.sites())[0]?.everyDays).toBe(1);
  await person.findsNoBarrier();

  await person.follow("What changed");
  await expect(page.getByText("No updates yet")).toBeVisible();
  website.edition = 2;
  await person.press("Update");
  const row = (title: string) => page.getByRole("listitem").filter({ hasText: title });
  await expect(row("Avocet")).toContainText("New");
  await expect(row("Tern")).toContainText("Gone");

  await person.use(row("Reading the tides").getByRole("button", { name: "Show the difference" }));
  await expect(page.getByRole("deletion").last()).toHaveText("two");
  await expect(page.getByRole("insertion").last()).toHaveText("three");
  await person.findsNoBarrier();
  await person.follow("Open the earlier version");
  await expect(frame.getByText("comes two days after")).toBeVisible();
  await person.press("Show the latest");
  await expect(frame.getByText("comes three days after")).toBeVisible();
});

test("a site is exported, removed, and imported again", async ({ page, person, backend, website, home }) => {
  await backend.save(website.url);
  await page.goto(backend.address);
  await person.pick("More for Shore Almanac", "Export…");
  await expect(page.getByRole("radio")).toHaveCount(4);
  await person.press("More formats");
  await expect(page.getByRole("radio", { name: "For a web archive" })).toBeVisible();
  await person.use(page.getByRole("radio", { name: "One file to send" }));
  await person.select(page.getByLabel("How much"), "Birds (6)");
  await person.findsNoBarrier();
  const downloading = page.waitForEvent("download");
  await person.press("Download");
  const download = await downloading;
  expect(download.suggestedFilename()).toMatch(/\.zip$/);
  await download.saveAs(`${home}/copy.zip`);
  await expect(page.getByRole("dialog")).toContainText("6 pages");
  await person.findsNoBarrier();
  await person.press("Done");

  await person.pick("More for Shore Almanac", "Remove");
  await person.press(/Import it…/);
  await person.findsNoBarrier();
  await person.upload("Choose a file…", { name: "notes.zip", mimeType: "", buffer: Buffer.from("no zip") });
  await expect(page.getByRole("alert")).toHaveText(/^\s*notes\.zip is not/);
  await person.upload("Choose a file…", `${home}/copy.zip`);
  await expect(page.getByRole("link", { name: "Read" })).toBeVisible();
  await expect(page.getByText(/^Saved 6 pages/)).toBeVisible();
});
