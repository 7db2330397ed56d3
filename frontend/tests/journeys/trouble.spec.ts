import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { almanac, page as webPage } from "../harness/almanac";
import { expect, test } from "../harness/fixtures";

test("a slow save says why it waits, others queue, and it is searched and read meanwhile", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  website.extra["/robots.txt"] = { type: "text/plain", body: "User-agent: *\nCrawl-delay: 600\n" };
  await backend.begin(`${website.url}/guide/tides.html`, { scope: "site" });
  await expect.poll(async () => (await backend.sites())[0]?.pages).toBe(1);
  await backend.begin(`${website.url}/guide/`);
  await backend.begin(`${website.url}/birds/`);
  await page.goto(backend.address);
  await expect(page.getByRole("link", { name: "Waiting its turn" })).toHaveCount(1);
  await person.findsNoBarrier();

  await person.pick("More for Reading the tides", "About this copy");
  await expect(page.getByRole("region", { name: "Progress" })).toContainText("600 seconds between pages");
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("quadrature");
  await expect(page.getByRole("option")).toContainText("Neap weeks");
  await page.keyboard.press("Enter");
  await person.use(frame.getByRole("link", { name: "Birds" }));
  await expect(page.getByText("This page is on its way")).toBeVisible();
});

test("a large site asks before it goes on, and a site that has closed changes nothing", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  await backend.begin(website.url, { pauseAtPages: 2 });
  await page.goto(backend.address);
  await person.follow("Paused");
  await expect(page.getByRole("button", { name: "Stop here" })).toBeVisible();
  await person.press("Keep going");
  await expect(page.getByText(/^Saved 12 pages/)).toBeVisible();

  for (const [path, { type }] of Object.entries(almanac(website.url, 1))) {
    if (type.startsWith("text/html")) website.extra[path] = webPage("For sale", "<p>Make us an offer.</p>");
  }
  await person.press("Update");
  await expect(page.getByText("This site looks very different now")).toBeVisible();
  await person.findsNoBarrier();
  await person.press("Keep my copy");
  await expect(page.getByText(/^Saved 12 pages/)).toBeVisible();
  await person.follow("Read");
  await expect(frame.getByText("A year on the coast")).toBeVisible();
});

test("damage is found and repaired", async ({ page, person, backend, website, home }) => {
  await backend.save(`${website.url}/birds/`, { scope: "page" });
  const stored = await readdir(join(home, "library", "files"), { recursive: true, withFileTypes: true });
  for (const file of stored.filter((entry) => entry.isFile())) await writeFile(join(file.parentPath, file.name), "?");
  await page.goto(backend.address);
  await person.follow("Settings");
  await person.press("Check now");
  await expect(page.getByText(/problems were found/)).toBeVisible();
  await person.findsNoBarrier();
  await person.press("Repair");
  await expect(page.getByText(/^All is well again/)).toBeVisible();
});

test("a page saved with no browser says so, and a missing file is no page", async ({
  page,
  person,
  backend,
  website,
}) => {
  website.extra["/built/"] = webPage(
    "Built",
    '<script>document.body.append("Late")</script><a href="chart.pdf">Chart</a>',
  );
  await backend.loseBrowser();
  await backend.save(`${website.url}/built/`, { render: "auto" });
  await page.goto(backend.address);
  await person.follow(/^Built/);
  await expect(page.getByText("There is no browser at")).toBeVisible();
  await person.follow("What is missing");
  await expect(page.getByRole("heading", { name: "1 page may be incomplete" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "1 file could not be saved" })).toBeVisible();
});
