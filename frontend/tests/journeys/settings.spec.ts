import { expect, test } from "../harness/fixtures";

test("settings take effect at once and are kept", async ({ page, person, backend, website, home }) => {
  await backend.save(`${website.url}/birds/`);
  await page.goto(backend.address);
  await person.follow("Settings");
  await person.select(page.getByLabel("Pace"), "Gentle");
  await person.select(page.getByLabel("Theme"), "Dark");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await person.select(page.getByLabel("Theme"), "Same as the system");

  await person.press("Check now");
  await expect(page.getByText(/^All is well/)).toBeVisible();
  await person.press("Copy details for a bug report");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^Sitekeep \S+ on /);
  await person.findsNoBarrier();

  await person.select(page.getByLabel("Language"), "简体中文");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await person.press("选择…");
  await person.type(page.getByRole("textbox", { name: "完整路径" }), `${home}/no-browser`);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("浏览器");
  await person.findsNoBarrier();

  await backend.start();
  await page.goto(backend.address);
  await person.follow("设置");
  await expect(page.getByLabel("速度").locator("option:checked")).toHaveText("温和");
});

test("the library moves at the next start", async ({ page, person, backend, website, home }) => {
  await backend.start({ SITEKEEP_LIBRARY: "" });
  await backend.save(`${website.url}/birds/`);
  await page.goto(backend.address);
  await person.follow("Settings");
  await person.press("Move…");
  await person.type(page.getByRole("textbox", { name: "Full path" }), `${home}/elsewhere`);
  await page.keyboard.press("Enter");
  await expect(page.getByText("From the next start")).toBeVisible();

  await backend.stop();
  await expect(page.getByText("Sitekeep has stopped answering.")).toBeVisible();
  await backend.start({ SITEKEEP_LIBRARY: "" });
  expect((await backend.api.GET("/api/about")).data?.library).toBe(`${home}/elsewhere`);
  expect(await backend.sites()).toMatchObject([{ title: "Birds" }]);
});

test("the text API is switched on, and a key is made and revoked", async ({ page, person, backend }) => {
  await page.goto(backend.address);
  await person.follow("Settings");
  await person.use(page.getByRole("checkbox", { name: "Text API" }));
  await expect(page.getByRole("code")).toHaveText(/^curl http:\/\/127\.0\.0\.1:\d+\/api\/crawl /);
  await person.type(page.getByLabel("New key"), "Notes");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/^sitekeep_\w+$/)).toBeVisible();
  await person.findsNoBarrier();
  await person.press("Revoke");
  await expect.poll(async () => (await backend.api.GET("/api/text-api")).data?.keys).toEqual([]);
});
