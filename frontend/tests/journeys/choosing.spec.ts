import { page as webPage } from "../harness/almanac";
import type { Backend } from "../harness/backend";
import { expect, test } from "../harness/fixtures";
import type { Website } from "../harness/website";

/** Adds a manual that only the sitemap lists in full. */
function addManual(website: Website) {
  const paths = [
    "/manual",
    "/manual/one",
    "/manual/two",
    "/manual/deep/three",
    "/manual/deep/four",
    "/birds/",
    "/birds/tern.html",
  ];
  for (const path of paths.slice(0, 5)) website.extra[path] = webPage(`Page ${path}`, `<p>All about ${path}.</p>`);
  website.extra["/manual"] = webPage("Manual", '<a href="/manual/one">One</a>');
  const entries = paths.map((path) => `<url><loc>${website.url}${path}</loc></url>`).join("");
  const body = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries}</urlset>`;
  website.extra["/sitemap.xml"] = { type: "application/xml", body };
}

const settled = (backend: Backend) => expect.poll(async () => (await backend.sites())[0]?.state).toBe("done");
const asked = (website: Website, start: string) => website.requests.filter((path) => path.startsWith(start)).sort();

test("a ticked part of an unticked section is saved, and the rest comes when it is ticked", async ({
  page,
  person,
  backend,
  website,
}) => {
  addManual(website);
  await backend.loseBrowser();
  await page.goto(backend.address);
  await person.paste(website.url);
  await person.use(page.getByRole("checkbox", { name: /^manual/ }));
  await person.press("Parts of manual");
  await person.use(page.getByRole("checkbox", { name: /^deep/ }));
  await person.press("More options");
  await person.use(page.getByRole("checkbox", { name: "Pictures" }));
  await person.press("Save");
  await settled(backend);
  expect(asked(website, "/manual")).toEqual(["/manual/deep/four", "/manual/deep/three"]);
  expect(website.requests).not.toContain("/shore.svg");

  await person.follow("Options");
  await expect(page.getByText("The whole site · Without /manual/ and Pictures · With /manual/deep/")).toBeVisible();
  await person.follow("Library");
  await person.paste(website.url);
  await expect(page.getByText("already in your library")).toBeVisible();
  await person.press("Save");
  await expect.poll(() => website.requests).toEqual(expect.arrayContaining(["/manual/two", "/shore.svg"]));
});

test("an address with no closing slash stands for its section, which is widened on the site's page", async ({
  page,
  person,
  backend,
  website,
}) => {
  addManual(website);
  await backend.loseBrowser();
  await page.goto(backend.address);
  await person.paste(`${website.url}/manual`);
  await expect(page.getByRole("radio", { name: "This section About 5 pages in /manual/" })).toBeChecked();
  await person.press("Save");
  await expect(page.getByText(/^Saved 5 pages/)).toBeVisible();
  expect(asked(website, "/birds")).toEqual([]);

  await person.follow("Options");
  await person.select(page.getByLabel("Pace"), "Fast (my own site)");
  await expect.poll(async () => (await backend.sites())[0]?.options.pace).toBe("fast");
  await person.press("Change…");
  await expect(page.getByRole("radio", { name: /^This section/ })).toBeChecked();
  await person.use(page.getByRole("radio", { name: /^The whole site/ }));
  await person.findsNoBarrier();
  await person.press("Apply");
  await expect.poll(() => website.requests).toContain("/birds/tern.html");
});

test("choices made during a save take effect, and a save that can only fail is not offered", async ({
  page,
  person,
  backend,
  website,
}) => {
  addManual(website);
  const release = website.hold(/^\/birds\/tern/);
  await backend.begin(`${website.url}/birds/`);
  await expect.poll(() => website.requests).toContain("/birds/tern.html");
  await page.goto(backend.address);
  await person.paste(`${website.url}/private/log.html`);
  await expect(page.getByRole("button", { name: "Save", exact: true })).toBeDisabled();
  await person.press("Cancel");

  await person.paste(`${website.url}/birds/`);
  await person.use(page.getByRole("radio", { name: /^The whole site/ }));
  await person.press("Save");
  await expect.poll(() => website.requests).toContain("/manual/deep/four");
  release();
});
