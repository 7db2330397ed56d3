import { page as webPage } from "../harness/almanac";
import { expect, test } from "../harness/fixtures";

test("search is narrowed by author, tag and date, and sorted by date", async ({ page, person, backend, website }) => {
  const posts = [
    ["Ebb", "Ann Lee", "2021-02-04", "tides"],
    ["Flood", "Bo", "2022-06-01", "tides"],
    ["Wrack", "Ann Lee", "2020-01-01", "weed"],
  ] as const;
  for (const [title, author, day, tag] of posts)
    website.extra[`/diary/${title}`] = webPage(
      title,
      `<p><b class="author">${author}</b> <time datetime="${day}">${day}</time> <a rel="tag" href="#">${tag}</a></p>
       <p>Limpets were counted at ${title}.</p>`,
    );
  website.extra["/diary/"] = webPage("Diary", posts.map(([title]) => `<a href="${title}">${title}</a> `).join(""));
  await backend.save(`${website.url}/diary/`);
  await page.goto(backend.address);
  await expect(page.getByRole("link", { name: "Diary" })).toBeVisible();
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("limpets");
  const hits = page.getByRole("listbox").getByRole("option");
  await expect(hits).toHaveCount(3);

  await page.getByRole("combobox", { name: "Order" }).selectOption("Newest first");
  await expect(hits).toHaveText([/Flood.*Bo · Jun 1, 2022/s, /Ebb/, /Wrack/]);
  await person.findsNoBarrier();
  await page.getByRole("combobox", { name: "Author" }).selectOption("Ann Lee");
  await expect(hits).toHaveText([/Ebb/, /Wrack/]);
  await page.getByLabel("Until").fill("2020-01-01");
  await expect(hits).toHaveText([/Wrack/]);
  await page.getByRole("button", { name: "Clear" }).click();
  await page.getByRole("combobox", { name: "Tag" }).selectOption("tides");
  await expect(hits).toHaveCount(2);
});
