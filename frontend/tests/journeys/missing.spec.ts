import type { Page } from "@playwright/test";
import { almanac, page as webPage } from "../harness/almanac";
import type { Backend } from "../harness/backend";
import { expect, test } from "../harness/fixtures";

const refused = { ...webPage("Forbidden", ""), status: 403 };
const open = async (page: Page, backend: Backend, site: string) => {
  await page.goto(backend.address);
  await page.goto(`${backend.origin}/#/site?site=${site}`);
};
const row = (page: Page, name: string) => page.getByRole("heading", { name });

test("every address is counted, failures are all tried again, and a limit is gone past", async ({
  page,
  person,
  backend,
  website,
}) => {
  for (const bird of ["curlew", "dunlin"]) website.extra[`/birds/${bird}.html`] = refused;
  await backend.save(`${website.url}/birds/`, { maxPages: 4, workers: 1 });
  await page.goto(backend.address);
  await person.follow("Partly saved");
  await expect(
    page.getByText("Of 8 addresses found: 2 saved, 2 failed, 2 not reached yet, and 2 left out."),
  ).toBeVisible();
  await expect(row(page, "2 pages have not been reached yet")).toBeVisible();
  await person.findsNoBarrier();

  await person.press("Carry on");
  await expect(page.getByText(/^Saved 4 pages/)).toBeVisible();
  await expect(page.locator("main :focus")).toBeAttached();
  await person.follow("Library");
  await person.follow("2 pages failed");
  website.extra = {};
  await person.press("Try all again");
  await expect(page.getByText("Tried again: 2 came through.")).toBeVisible();
  await expect(page.getByText(/^Saved 6 pages/)).toBeVisible();
});

test("an update says how it went, and a retry that fails changes nothing", async ({
  page,
  person,
  backend,
  website,
}) => {
  const site = await backend.save(`${website.url}/birds/`);
  await page.goto(backend.address);
  website.edition = 2;
  await person.pick("More for Birds", "Update");
  await expect(page.getByRole("region", { name: "Notifications" })).toContainText(
    "Updated “Birds”. Pages: 1 new, 1 changed, 1 gone, and 4 unchanged.",
  );

  await open(page, backend, site);
  for (const path of [...Object.keys(almanac(website.url, 2)), "/birds/tern.html"]) {
    if (path.startsWith("/birds/")) website.extra[path] = refused;
  }
  await person.press("Update");
  await expect(page.getByText("No page could be fetched")).toBeVisible();
  await expect(page.getByText("Update failed", { exact: true })).toBeVisible();
  await expect(row(page, "7 pages could not be updated")).toBeVisible();

  website.stop();
  await person.press("Try these again");
  await expect(page.getByText("That didn’t work")).toBeVisible();
  await expect(row(page, "6 pages could not be updated")).toBeVisible();
  await expect(page.getByText("Of 9 addresses found: 7 failed")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("limit");
});

test("a removed site is kept until it is put back or deleted", async ({ page, person, backend, website }) => {
  await backend.save(`${website.url}/birds/`, { scope: "page" });
  await page.goto(backend.address);
  await person.pick("More for Birds", "Remove");
  await expect(page.getByRole("button", { name: "Undo" })).toBeVisible();
  await backend.start();
  await page.goto(backend.address);
  await person.press(/^Recently removed/);
  await expect(page.getByText("30 days left")).toBeVisible();
  await person.findsNoBarrier();
  await person.press("Put back");
  await expect(page.getByText("Nothing has been removed")).toBeVisible();
  await expect(page.locator("dialog :focus")).toBeAttached();
  await person.press("Done");

  await person.pick("More for Birds", "Remove");
  await person.reach(page.getByRole("textbox"));
  await person.paste(`${website.url}/birds/`);
  await expect(page.getByText("Saving brings that copy back")).toBeVisible();
  await person.press("Save");
  await expect.poll(() => backend.sites()).toMatchObject([{ state: "done", updates: 1, updating: false }]);
  await person.follow("Library");

  await person.pick("More for Birds", "Remove");
  await person.press(/^Recently removed/);
  await person.press("Empty the list…");
  await person.press("Delete for good");
  await expect(page.getByText("Nothing has been removed")).toBeVisible();
  expect((await backend.api.GET("/api/state")).data).toMatchObject({ sites: [], removed: [] });
});
