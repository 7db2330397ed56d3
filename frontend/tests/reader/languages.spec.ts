import { translate, type MessageKey } from "../../src/i18n/catalogue";
import { tags, wordsOf } from "../../vite.languages";
import { expect, test } from "../harness/fixtures";

/** What reaches past the window's edge, or past its own button's. */
const overflowing = () =>
  [...document.querySelectorAll("header *, main *, dialog *")]
    .filter((element) => element.checkVisibility() && !element.closest("svg, .clip *, .unseen"))
    .filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return (
        left < -1 ||
        right > innerWidth + 1 ||
        (element.matches(".button") && element.scrollWidth > element.clientWidth + 1)
      );
    })
    .map((element) => element.outerHTML.slice(0, 160));

test("the main screens fit a phone's width in every language", async ({ page, backend, website }) => {
  const site = await backend.save(website.url);
  await page.setViewportSize({ width: 390, height: 780 });
  await page.goto(backend.address);
  for (const words of tags().map(wordsOf)) {
    const see = async (route: string, key: MessageKey) => {
      await page.goto(`${backend.origin}/#/${route}`);
      await expect(page.getByText(translate(words, key)).filter({ visible: true }).first()).toBeVisible();
      expect.soft(await page.evaluate(overflowing), `${words.tag}: ${key}`).toEqual([]);
    };
    await page.goto(`${backend.origin}/#/settings`);
    await page.locator(`select:has(option[value="${words.tag}"])`).selectOption(words.tag);
    await expect(page.locator("html")).toHaveAttribute("lang", words.locale);
    await expect(page.locator("html")).toHaveAttribute("dir", words.direction);
    await see("settings", "checkNow");
    await see("", "library");
    await see(`site?site=${site}`, "whatIsMissing");
    await page.getByRole("button", { name: translate(words, "exportEllipsis") }).click();
    await see(`site?site=${site}`, "formatZip");
    await page.keyboard.press("Escape");
  }
});

test.describe("on an Arabic system", () => {
  test.use({ locale: "ar-EG" });

  test("only Arabic is loaded, and a site's text keeps its own direction", async ({ page, backend, website }) => {
    const site = await backend.save(`${website.url}/birds/`);
    const loaded: string[] = [];
    page.on("request", (request) => loaded.push(/\/assets\/(.+)-.{8}\.js$/.exec(request.url())?.[1] ?? ""));
    await page.goto(backend.address);
    await expect(page.getByRole("heading", { name: "المكتبة" })).toHaveCSS("direction", "rtl");
    await expect(page.getByRole("listitem").getByRole("heading")).toHaveCSS("direction", "ltr");
    expect(loaded.filter((name) => tags().includes(name))).toEqual(["ar"]);

    await page.goto(`${backend.origin}/#/site?site=${site}`);
    await expect(page.locator(".back svg")).toHaveCSS("scale", "-1 1");
  });
});
