import { Display } from "../harness/display";
import { expect, test } from "../harness/fixtures";

test("from first start to reading takes one paste and two clicks", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  await page.goto(backend.address);
  await expect(page.getByRole("textbox", { name: "Address of a website" })).toBeFocused();
  expect(page.url()).not.toContain(backend.secret);
  await person.findsNoBarrier();

  await person.paste(website.url);
  await person.press("Save");
  await person.follow("Read");
  await expect(frame.getByRole("heading", { name: "Shore Almanac" })).toBeVisible();

  await person.use(frame.getByRole("link", { name: "Rock pools" }));
  await expect(frame.getByText("The anemones open when the water returns.")).toBeVisible();
});

test("a site is looked at first, and only what is ticked is saved", async ({ page, person, backend, website }) => {
  await page.goto(backend.address);
  const address = page.getByRole("textbox", { name: "Address of a website" });
  await person.type(address, "ftp://127.0.0.1/");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("not the address of a website");

  await person.type(address, `${website.url}/guide/`);
  expect(website.requests).toEqual([]);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "Field guide" })).toBeVisible();
  await expect(page.getByRole("radio", { name: "This section About 5 pages" })).toBeChecked();

  await person.use(page.getByRole("radio", { name: "The whole site" }));
  await person.use(page.getByRole("checkbox", { name: "birds 6 pages" }));
  await expect(page.getByText(/^Roughly/)).toBeVisible();
  await person.press("More options");
  await person.select(page.getByLabel("Open pages in a browser first"), "Never");
  await person.use(page.getByRole("checkbox", { name: "Pictures" }));
  await person.findsNoBarrier();
  await person.press("Save");

  await expect(page.getByRole("status").getByText("Saved", { exact: true })).toBeVisible();
  expect(website.requests).toContain("/guide/tides.html");
  expect(website.requests.filter((path) => path.startsWith("/birds/") || path === "/shore.svg")).toEqual([]);
});

test("a save is paused, cancelled and carried on with, across a restart", async ({
  page,
  person,
  backend,
  website,
}) => {
  const release = website.hold(/puffin/);
  await backend.begin(website.url);
  await expect.poll(async () => (await backend.sites())[0]?.pages).toBeGreaterThan(0);
  await backend.start();
  await page.goto(backend.address);
  await person.follow("Saving");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await person.findsNoBarrier();

  await person.press("Pause");
  await expect(page.getByText("You paused it.")).toBeVisible();
  await person.press("Resume");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await person.press("Cancel");
  await expect(page.getByText("Partly saved")).toBeVisible();

  release();
  await person.press("Resume");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
});

test("a failure and a missing browser are explained without jargon", async ({ page, person, backend, website }) => {
  await backend.loseBrowser();
  await page.goto(backend.address);
  await expect(page.getByText(/Google Chrome, Microsoft Edge, Chromium or Brave/)).toBeVisible();

  await person.paste(`${website.url}/lost.html`);
  await expect(page.getByRole("alert")).toContainText("was not found");
  await expect(page.getByText("HTTP 404")).toBeHidden();
  await person.use(page.getByText("Details"));
  await expect(page.getByText("HTTP 404")).toBeVisible();
  await person.findsNoBarrier();
});

test("signing in through a browser window, and forgetting it", async ({ page, person, backend, website }) => {
  const display = process.platform === "linux" ? await new Display(backend.home).start() : undefined;
  try {
    website.membersOnly = true;
    await backend.start({ DISPLAY: display?.name });
    await page.goto(backend.address);
    await person.paste(`${website.url}/birds/`);
    await person.press("Sign in…");
    await person.findsNoBarrier();
    await person.press("Open the sign-in window");
    await expect.poll(() => website.requests).toContain("/?welcome");
    await person.press("Done");
    await expect(page.getByText("Your sign-in will be used")).toBeVisible();
    await person.press("Save");
    await expect(page.getByText(/^Saved 6 pages/)).toBeVisible();

    await person.follow("Options");
    await person.press("Forget my sign-in");
    await expect.poll(async () => (await backend.sites())[0]?.signedIn).toBe(false);
  } finally {
    await backend.stop();
    await display?.stop();
  }
});
