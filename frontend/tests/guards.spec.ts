import { markupTitle } from "./harness/almanac";
import { expect, test } from "./harness/fixtures";

test("without the secret the app shows nothing of the library", async ({ page, backend, website }) => {
  await backend.save(`${website.url}/birds/`);
  await page.goto(backend.origin);
  await expect(page.getByText("This address has expired")).toBeVisible();
  await expect(page.getByText("Birds")).toBeHidden();
});

test("a page of another origin can neither call the API, even with the secret, nor frame the app", async ({
  page,
  backend,
  website,
}) => {
  await page.goto(website.url);
  const call = page.evaluate(
    ({ origin, secret, address }) =>
      fetch(`${origin}/api/sites`, {
        method: "POST",
        headers: { "X-Sitekeep-Secret": secret },
        body: JSON.stringify({ address }),
      }),
    { origin: backend.origin, secret: backend.secret, address: website.url },
  );
  await expect(call).rejects.toThrow("Failed to fetch");
  expect(await backend.sites()).toEqual([]);

  const refusal = page.waitForEvent("console", (message) => message.text().includes("frame-ancestors"));
  await page.evaluate(
    (src) => void document.body.append(Object.assign(document.createElement("iframe"), { src })),
    backend.address,
  );
  await refusal;
});

test("a saved page reaches neither the app, the API, the network nor another site's files", async ({
  page,
  backend,
  website,
  frame,
}) => {
  await backend.save(`${website.url}/birds/`);
  const other = await backend.save(website.url);
  const location = await backend.api.GET("/api/sites/{site}/locate", { params: { path: { site: other } } });
  await page.goto(backend.address);
  const source = (title: string) => page.getByRole("link", { name: title, exact: true }).click();
  await source("Shore Almanac");
  const othersPicture = await frame.getByRole("img").evaluate((image: HTMLImageElement) => image.src);
  expect(othersPicture).toContain(new URL(location.data?.readerUrl ?? "").origin);
  await source("Library");
  await source("Birds");
  await expect(frame.getByRole("link", { name: "Puffin" })).toBeVisible();
  const asked = website.requests.length;

  // The test's own script stands in for one that stripping had missed.
  const outcomes = await frame.locator("body").evaluate(
    async (body, { api, secret, othersPicture, livePicture }) => {
      const works = async (attempt: () => unknown) => {
        try {
          await attempt();
          return true;
        } catch {
          return false;
        }
      };
      const show = (src: string) => Object.assign(new Image(), { src }).decode();
      body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
      return {
        script: document.title === "ran",
        app: await works(() => parent.sessionStorage.length),
        topFrame: await works(() => (top!.location.href = livePicture)),
        api: await works(() => fetch(api, { mode: "no-cors", headers: { "X-Sitekeep-Secret": secret } })),
        network: await works(() => show(livePicture)),
        otherSite: await works(() => show(othersPicture)),
        ownData: await works(() => show("data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>")),
      };
    },
    {
      api: `${backend.origin}/api/sites`,
      secret: backend.secret,
      othersPicture,
      livePicture: `${website.url}/shore.svg`,
    },
  );
  expect(outcomes).toEqual({
    script: false,
    app: false,
    topFrame: false,
    api: false,
    network: false,
    otherSite: false,
    ownData: true,
  });
  expect(website.requests).toHaveLength(asked);
});

test("a title full of markup shows as text", async ({ page, person, backend, website }) => {
  await page.goto(backend.address);
  await person.paste(`${website.url}/guide/odd.html`);
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(markupTitle);
  await person.use(page.getByRole("radio", { name: "This page" }));
  await person.press("Save");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markupTitle);
  await page.getByRole("link", { name: "Library" }).click();
  await person.follow(markupTitle);
  await expect(page.getByRole("treeitem")).toHaveText(markupTitle);
  await person.press("Search");
  await page.keyboard.type("peculiar");
  await expect(page.getByRole("option")).toContainText(markupTitle);
  await expect(page.locator("img[src=x], b")).toHaveCount(0);
});
