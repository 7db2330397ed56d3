import type { Page } from "@playwright/test";
import { expect, test } from "../harness/fixtures";

test.use({ viewport: { width: 390, height: 780 } });

/** Nothing reaches past the window's edge, and something has the focus. */
async function fits(page: Page) {
  const outside = () =>
    [...document.querySelectorAll("header *, main *, dialog *")]
      .filter((element) => element.checkVisibility() && !element.closest("svg, .clip *"))
      .filter(
        (element) => element.getBoundingClientRect().right > innerWidth || element.getBoundingClientRect().left < -1,
      )
      .map((element) => element.outerHTML.slice(0, 120));
  expect(await page.evaluate(outside)).toEqual([]);
  await expect(page.locator("body :focus")).toBeAttached();
}

test("every screen outside the reader fits a phone's width, and keeps the focus", async ({
  page,
  person,
  backend,
  website,
}) => {
  const see = async (text: string | RegExp) => {
    await expect(page.getByText(text).first()).toBeVisible();
    await fits(page);
  };
  await backend.loseBrowser();
  await page.goto(backend.address);
  await see("Keep a website for good");
  await person.paste(website.url);
  await person.press("More options");
  await see("All sections");
  await person.press("This site needs me to sign in…");
  await person.use(page.getByText("Other ways to sign in"));
  await see("Choose the file…");
  await person.press("Close");

  const release = website.hold(/puffin/);
  await person.press("Save");
  await see("Pages saved");
  await person.press("Pause");
  await see("You paused it.");
  await person.press("Cancel");
  await see("Partly saved");
  release();
  await person.press("Resume");
  await see(/^Saved 12 pages/);
  await person.use(page.getByRole("button", { name: "Details" }).first());
  await see("HTTP");

  await person.follow("Options");
  await see("Update by itself");
  await person.press("Change…");
  await see("All sections");
  await person.press("Close");
  await person.follow("What changed");
  website.edition = 2;
  await person.press("Update");
  await see("Avocet");
  await person.use(page.getByRole("button", { name: "Show the difference" }).last());
  await see("Open the earlier version");
  await person.press("Close");
  await person.press("Export…");
  await see("One file to send");
  await person.press("Close");

  await person.follow("Library");
  await see("1 site");
  await person.findsNoBarrier();
  await person.use(page.getByRole("banner").getByRole("link", { name: "Settings" }));
  await see("Check now");
});
