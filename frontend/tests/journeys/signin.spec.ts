import { expect, test } from "../harness/fixtures";

const cookieFile = (value: string) => ({
  name: "cookies.txt",
  mimeType: "text/plain",
  buffer: Buffer.from(`127.0.0.1\tFALSE\t/\tFALSE\t0\tmember\t${value}\n`),
});

test("a site that asks for a password gets its form first, and a wrong one is named", async ({
  page,
  person,
  backend,
  website,
}) => {
  website.behindPassword = /./;
  await page.goto(backend.address);
  await person.paste(`${website.url}/birds/`);
  await person.press("Sign in…");
  await expect(page.getByLabel("User name")).toBeFocused();
  await page.keyboard.type("ann");
  await person.type(page.getByLabel("Password"), "waves");
  await person.press("Sign in");
  await expect(page.getByRole("alert")).toContainText("did not accept that name and password");
  await person.findsNoBarrier();

  await person.type(page.getByLabel("Password"), "tides");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("radio", { name: "This section About 6 pages" })).toBeChecked();
  await person.press("Save");
  await expect(page.getByText(/^Saved 6 pages/)).toBeVisible();
});

test("a site for members is known before saving, and stale cookies are named", async ({
  page,
  person,
  backend,
  website,
}) => {
  website.behindLogin = /^\/birds/;
  await page.goto(backend.address);
  await person.paste(`${website.url}/birds/`);
  await expect(page.getByText("only to people who have signed in")).toBeVisible();
  await expect(page.getByRole("button", { name: "Save", exact: true })).toBeDisabled();
  await person.press("Sign in…");
  await person.use(page.getByText("Other ways to sign in"));
  await person.upload("Choose the file…", cookieFile("no"));
  await expect(page.getByRole("alert")).toContainText("cookies are out of date");

  await person.upload("Choose the file…", cookieFile("yes"));
  await expect(page.getByText("Your sign-in will be used")).toBeVisible();
  await person.press("Save");
  await expect(page.getByText(/^Saved 6 pages/)).toBeVisible();
});

test("pages for members are fetched after signing in from their row", async ({ page, person, backend, website }) => {
  website.behindLogin = /^\/birds\/./;
  const site = await backend.save(`${website.url}/birds/`);
  await page.goto(backend.address);
  await page.goto(`${backend.origin}/#/site?site=${site}`);
  await expect(page.getByRole("heading", { name: "5 pages could not be saved" })).toBeVisible();
  await person.press("Sign in…");
  await person.use(page.getByText("Other ways to sign in"));
  await person.upload("Choose the file…", cookieFile("no"));
  await expect(page.getByRole("alert")).toContainText("still asks you to sign in");
  await person.upload("Choose the file…", cookieFile("yes"));
  await expect(page.getByText(/^Saved 6 pages/)).toBeVisible();
});
