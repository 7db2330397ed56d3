import { page as webPage } from "../harness/almanac";
import { expect, test } from "../harness/fixtures";
import type { Website } from "../harness/website";

/** Makes the almanac a WordPress with two posts, and long runs of tag and diary pages. */
function addBlog(website: Website) {
  const numbered = (folder: string, count: number) => Array.from({ length: count }, (_, n) => `/${folder}/${n}.html`);
  const paths = [...numbered("tag", 40), ...numbered("diary", 9)];
  for (const path of paths) website.extra[path] = webPage(`Page ${path}`, `<p>All about ${path}.</p>`);
  const front = webPage("Shore Almanac", paths.map((path) => `<a href="${path}">${path}</a>`).join(" "));
  website.extra["/"] = {
    ...front,
    body: front.body.replace("<link", '<link rel="https://api.w.org/" href="/api/"><link'),
  };
  const json = (value: unknown) => ({ type: "application/json", body: JSON.stringify(value) });
  website.extra["/api/wp/v2/types"] = json([{ slug: "post", rest_base: "posts" }]);
  website.extra["/api/wp/v2/posts"] = json([{ link: "/guide/tides.html" }, { link: "/birds/tern.html" }]);
}

test("a blog is counted before and after, one group is skipped and another removed", async ({
  page,
  person,
  backend,
  website,
}) => {
  addBlog(website);
  await backend.loseBrowser();
  const release = website.hold(/^\/tag\//);
  await page.goto(backend.address);
  await person.paste(website.url);
  await expect(page.getByText("A WordPress site with 2 articles")).toBeVisible();
  await person.press("Save");

  const buttonOf = (pattern: string) =>
    page
      .getByRole("listitem")
      .filter({ has: page.getByRole("heading", { name: pattern, exact: true }) })
      .getByRole("button");
  await person.use(buttonOf("/tag"));
  await expect(page.getByText("Skipped /tag")).toBeVisible();
  release();
  await expect(page.getByText("2 of 2 articles saved")).toBeVisible();
  expect(website.requests).not.toContain("/tag/39.html");

  const pages = async () => (await backend.sites())[0]?.pages ?? 0;
  const before = await pages();
  await person.use(buttonOf("/diary"));
  await person.use(page.getByRole("dialog", { name: "Remove 9 pages?" }).getByRole("button", { name: "Remove" }));
  await expect.poll(pages).toBe(before - 9);
  await person.follow("Options");
  await expect(page.getByText("Left out: /diary")).toBeVisible();
});
