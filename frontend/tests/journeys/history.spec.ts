import { rename, truncate } from "node:fs/promises";
import { join } from "node:path";
import { almanac, page as webPage } from "../harness/almanac";
import { expect, test } from "../harness/fixtures";

const essay = Array.from({ length: 30 }, (_, n) => `<p>Pool number ${n} holds ${n * 7} limpets and a shanny.</p>`);

test("a worse page is held back and taken, and the update is undone", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  website.extra["/guide/pools.html"] = webPage("Rock pools", essay.join(""));
  await backend.save(website.url);
  await page.goto(backend.address);
  website.edition = 2;
  website.extra["/guide/pools.html"] = webPage("Rock pools", `${essay[0]}<p>Subscribe to read on.</p>`);
  await person.pick("More for Shore Almanac", "About this copy");
  await person.press("Update");
  await expect(page.getByText("1 page came back worse, and was held back")).toBeVisible();
  await person.findsNoBarrier();

  await person.follow("What changed");
  const row = page.getByRole("listitem").filter({ hasText: "Rock pools" });
  await expect(row).toContainText("Held back");
  await person.use(row.getByRole("button", { name: "Show the difference" }));
  await person.follow("Open the newer version");
  await expect(frame.getByText("Subscribe to read on.")).toBeVisible();
  await person.findsNoBarrier();
  await person.press("Use this version");
  await expect(page.getByText("This is the newer copy")).toBeHidden();
  await expect(frame.getByText("Subscribe to read on.")).toBeVisible();

  await page.goto(backend.address);
  await person.pick("More for Shore Almanac", "What changed");
  await person.press("Undo this update…");
  await expect(page.getByText("1 page that the update added is removed.")).toBeVisible();
  await person.findsNoBarrier();
  await person.press("Undo the update");
  await expect(page.getByText("No updates yet")).toBeVisible();
  await person.follow("Continue reading");
  await expect(frame.getByText("Pool number 29")).toBeVisible();
});

test("the card asks about a site that was sold", async ({ page, person, backend, website }) => {
  await backend.save(website.url);
  await page.goto(backend.address);
  for (const path of Object.keys(almanac(website.url, 1))) {
    website.extra[path] = { type: "text/html", body: `<!doctype html><p>${path} is for sale. Make us an offer.` };
  }
  await person.pick("More for Shore Almanac", "Update");
  await expect(page.getByText("The site no longer looks like your copy.")).toBeVisible();
  await person.findsNoBarrier();
  await person.press("Keep my copy");
  await expect(page.getByText("The site no longer looks like your copy.")).toBeHidden();
  expect(await backend.sites()).toMatchObject([{ state: "done", pages: 12 }]);
});

test("a library that is unplugged, and then damaged, says so and comes back", async ({
  page,
  person,
  backend,
  website,
  home,
}) => {
  test.skip(process.platform === "win32", "Windows lets nobody rename a folder that is in use");
  const [library, away] = [join(home, "library"), join(home, "away")];
  await backend.save(`${website.url}/birds/`, { scope: "page" });
  await page.goto(backend.address);
  await expect(page.getByRole("link", { name: "Birds" })).toBeVisible();
  await rename(library, away);
  await expect(page.getByRole("heading", { name: "Your library can’t be reached" })).toBeVisible();
  await person.press("Try again");
  await expect(page.getByText("nothing has changed")).toBeVisible();
  await person.findsNoBarrier();

  await truncate(join(away, "catalog.db"));
  await rename(away, library);
  await person.press("Try again");
  await expect(page.getByRole("heading", { name: "Your library needs a repair" })).toBeVisible();
  await person.press("Repair");
  await person.press("Open the library");
  await expect(page.getByRole("link", { name: "Birds" })).toBeVisible();
});
