// Tours of every screen, empty, busy and failed. They are for looking at: the journeys do the checking.
import { choose, translate, type MessageKey, type Values } from "../src/i18n/catalogue";
import { tags, wordsOf } from "../vite.languages";
import { expect, test as base } from "./harness/fixtures";

interface Tour {
  t: (key: MessageKey, values?: Values) => string;
  /** Takes the screen in both themes, narrow and wide. */
  shoot: (name: string) => Promise<void>;
}

const test = base.extend<Tour>({
  t: ({ locale }, use) => {
    const words = choose([wordsOf("en"), ...tags().map(wordsOf)], [locale ?? ""]);
    return use((key, values) => translate(words, key, values));
  },
  shoot: ({ page }, use, { project }) =>
    use(async (name) => {
      for (const width of [390, 900, 1400]) {
        await page.setViewportSize({ width, height: width === 1400 ? 900 : 780 });
        for (const colorScheme of ["dark", "light"] as const) {
          await page.emulateMedia({ colorScheme });
          await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
          await expect(page.locator("iframe.leaving")).toHaveCount(0);
          await page.screenshot({ path: `${project.outputDir}/${project.name}-${colorScheme}-${width}/${name}.png` });
        }
      }
    }),
});

test("before saving", async ({ page, person, backend, website, t, shoot }) => {
  await page.goto(backend.address);
  await expect(page.getByRole("textbox")).toBeFocused();
  await shoot("start");
  await person.press(t("welcomeImport"));
  await shoot("start-import");
  await person.upload(t("chooseZip"), { name: "x.zip", mimeType: "", buffer: Buffer.from("no zip") });
  await expect(page.getByRole("alert")).toBeVisible();
  await shoot("start-import-failed");
  await person.press(t("cancel"));

  await page.getByRole("textbox").focus();
  const release = website.hold(/./);
  await person.paste(website.url);
  await shoot("plan-busy");
  release();
  await expect(page.getByRole("checkbox").first()).toBeVisible();
  await shoot("plan");
  await person.press(t("moreOptions"));
  await shoot("plan-options");
  await person.press(t("needsSignIn"));
  await person.use(page.getByText(t("signInOtherWays")));
  await shoot("plan-sign-in");
  await person.press(t("close"));
  await person.press(t("cancel"));
  await person.paste(`${website.url}/lost.html`);
  await expect(page.getByRole("alert")).toBeVisible();
  await shoot("plan-failed");

  await backend.loseBrowser();
  await page.reload();
  await expect(page.getByText(t("browserMissingTitle"))).toBeVisible();
  await shoot("start-no-browser");
  await backend.stop();
  await expect(page.getByText(t("connectionLost"))).toBeVisible();
  await shoot("start-no-answer");
});

test("the library and a site", async ({ page, person, backend, website, t, shoot }) => {
  const show = (site: string) => page.goto(`${backend.origin}/#/site?site=${site}`);
  const almanac = await backend.save(website.url, { exclude: ["/birds/tern.html"] });
  const failed = await backend.begin(`${website.url}/locked.html`, { scope: "page" });
  await page.goto(backend.address);
  await expect(page.getByText(t("stateFailed"))).toBeVisible();
  const release = website.hold(/puffin/);
  const busy = await backend.begin(`${website.url}/birds/`);
  await expect(page.getByRole("listitem").locator("img")).toHaveCount(2);
  await person.press(t("actionsFor", { title: "Shore Almanac" }));
  await shoot("library");
  await page.keyboard.press("Escape");

  await show(busy);
  await shoot("site-busy");
  await person.press(t("pause"));
  await expect(page.getByText(t("statePaused"), { exact: true })).toBeVisible();
  await shoot("site-paused");
  release();
  await show(failed);
  await shoot("site-failed");
  await show(almanac);
  await page
    .getByRole("button", { name: t("details") })
    .first()
    .click();
  await shoot("site");
  await person.follow(t("siteOptions"));
  await shoot("site-options");
  await person.follow(t("whatChanged"));
  await shoot("changes-empty");
  website.edition = 2;
  await person.press(t("update"));
  const difference = page.getByRole("button", { name: t("showDifference") }).last();
  await expect(difference).toBeVisible();
  await shoot("changes");
  await difference.click();
  await expect(page.getByRole("group")).toBeVisible();
  await shoot("changes-difference");
  await person.press(t("close"));

  await person.press(t("exportEllipsis"));
  await shoot("export");
  await person.press(t("download"));
  await expect(page.getByText(t("exported"))).toBeVisible();
  await shoot("export-done");
  await person.press(t("done"));
  await person.pick(t("moreActions"), t("remove"));
  await expect(page.getByRole("button", { name: t("undo") })).toBeVisible();
  await shoot("library-removed");
});

test("reading, searching and settings", async ({ page, person, backend, website, frame, t, shoot }) => {
  await backend.save(`${website.url}/birds/`);
  await backend.save(website.url);
  await page.goto(backend.address);
  await person.follow("Shore Almanac");
  await expect(frame.getByRole("img")).toBeVisible();
  await shoot("read");
  await person.use(frame.getByRole("link", { name: "Keeper's log" }));
  await expect(page.getByText(t("unsavedTitle"))).toBeVisible();
  await shoot("read-unsaved");

  await person.press(t("search"));
  await shoot("search-empty");
  await page.keyboard.insertText("xylophone");
  await expect(page.getByText(t("noResultsText"))).toBeVisible();
  await shoot("search-nothing");
  await person.type(page.getByRole("combobox"), "water");
  await expect(page.getByRole("option").first()).toBeVisible();
  await shoot("search");
  await person.use(page.getByRole("option", { name: "Reading the tides" }));
  await person.press(t("readingView"));
  await person.press(t("thisPage"));
  await person.press(t("findInPage"));
  await person.type(page.getByRole("search").getByRole("textbox"), "shore");
  await shoot("read-clean");

  await person.pick(t("moreActions"), t("settings"));
  await shoot("settings");
  await person.press(t("checkNow"));
  await person.use(page.getByRole("checkbox", { name: t("textApi") }));
  await person.press(t("makeKey"));
  await expect(page.getByText(t("keyShownOnce"))).toBeVisible();
  await shoot("settings-text-api");
  await person.use(page.getByText(t("shortcuts")));
  await page.getByText(t("leavePage")).scrollIntoViewIfNeeded();
  await shoot("settings-help");
});
