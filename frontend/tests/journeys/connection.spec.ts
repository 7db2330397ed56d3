import { expect, test } from "../harness/fixtures";

test("a file past the size limit is listed, and one press gets it", async ({ page, person, backend, website }) => {
  website.extra["/talks/"] = { type: "text/html", body: `<title>Talks</title><p><a href="tides.zip">The tides</a>` };
  website.extra["/talks/tides.zip"] = { type: "application/zip", body: "x".repeat(2e6) };
  const site = await backend.save(`${website.url}/talks/`, { maxAssetMB: 1 });
  await page.goto(backend.address);
  await page.goto(`${backend.origin}/#/site?site=${site}`);
  await expect(page.getByText(/larger than the limit of 1 MB/)).toBeVisible();
  await expect(page.getByText("· 1 file could not be saved")).toBeVisible();
  await person.press("Get it anyway");
  await expect.poll(async () => (await backend.sites())[0]?.bytes).toBeGreaterThan(2e6);
});

test("a proxy's address is checked before it is kept", async ({ page, person, backend }) => {
  await page.goto(backend.address);
  await page.goto(`${backend.origin}/#/settings`);
  const enter = async (text: string) => {
    await person.type(page.getByRole("textbox", { name: "Proxy" }), text);
    await page.keyboard.press("Enter");
  };
  await enter("my proxy");
  await expect(page.getByRole("alert")).toContainText("not a proxy");
  await enter("socks5://127.0.0.1:9");
  await expect.poll(async () => (await backend.api.GET("/api/settings")).data?.proxy).toBe("socks5://127.0.0.1:9");
});
