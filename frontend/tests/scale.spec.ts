import { expect, test } from "./harness/fixtures";

test("the contents of 50,000 pages put only a screenful in the document", async ({ page, backend, website }) => {
  await backend.save(`${website.url}/birds/`, { scope: "page" });
  const chapters = Array.from({ length: 50_000 }, (_, n) => ({
    urls: [`${website.url}/${n}.html`],
    title: `Page ${n}`,
    level: 0,
  }));
  await page.route("**/api/sites/*/contents", (route) => route.fulfill({ json: { chapters, others: [], files: [] } }));
  await page.goto(backend.address);
  await page.getByRole("link", { name: "Birds" }).click();

  await page.getByRole("tree").press("End");
  await expect(page.getByRole("treeitem", { name: "Page 49999" })).toBeInViewport();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(60);
  await page.getByRole("searchbox").fill("page 31415");
  await expect(page.getByRole("treeitem")).toHaveText(["Page 31415"]);
});
