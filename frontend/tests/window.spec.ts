// No tool can look inside the window's web view, so these tests go by what is on the screen and in the library.
import { once } from "node:events";
import { copyFile, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { page } from "./harness/almanac";
import { DesktopApp } from "./harness/desktop";
import { Display } from "./harness/display";
import { expect, test as base } from "./harness/fixtures";

const colours = { mainButton: 0x1f5f4a, almanacHeader: 0x17405e, leaflet: 0x0000ff, bait: 0xff0000 };

const test = base.extend<{ language: string; display: Display; app: DesktopApp }>({
  language: ["en_GB", { option: true }],
  display: async ({ home }, use) => {
    const display = await new Display(home).start();
    await use(display);
    await display.stop();
  },
  app: async ({ display, language }, use, info) => {
    const app = await new DesktopApp(display, language).start();
    await display.shows(colours.mainButton);
    await use(app);
    if (info.errors.length > 0) await copyFile(display.picture, info.outputPath("screen.xwd"));
    await app.stop();
  },
});

test.describe("on a Chinese system", () => {
  test.use({ language: "zh_CN" });

  test("a site is saved, read, searched and exported in the window", async ({ app, display, website }) => {
    const site = async () => (await app.sites())[0];
    await display.enter(website.url);
    await expect.poll(() => website.requests).toContain("/sitemap.xml");
    await display.press("Return");
    await expect.poll(site).toMatchObject({ state: "done", title: "Shore Almanac" });

    await display.click(colours.mainButton);
    await display.shows(colours.almanacHeader);

    await app.api.POST("/api/index/catch-up");
    await display.press("ctrl+k");
    await display.hides(colours.almanacHeader);
    await display.enter("quadrature");
    await expect.poll(async () => (await site())?.place?.url).toContain("/guide/tides.html");
    await expect.poll(async () => (await site())?.place?.scroll).toBeGreaterThan(0.3);

    await display.press("ctrl+e");
    await display.shows(colours.mainButton);
    await display.press("Return");
    await expect.poll(() => display.focused()).toMatchObject({ title: "选择文件夹的存放位置" });
    await display.press("alt+o");
    await expect(async () => {
      const files = await readdir(app.documents, { recursive: true });
      const pools = files.find((file) => !file.startsWith(".") && file.endsWith("pools.html")) ?? "";
      expect(await readFile(join(app.documents, pools), "utf8")).toContain("The anemones open");
    }).toPass({ intervals: [200] });
  });
});

test("there is one window, it asks before closing in mid-save, and comes back as it was", async ({
  app,
  display,
  website,
}) => {
  expect(await once(app.launch(), "exit")).toEqual([0, null]);
  await display.xdotool("getactivewindow", "windowsize", "--sync", 1000, 700);
  const window = await display.focused();
  expect(window).toEqual({ title: "Sitekeep", size: "1000x700" });

  const release = website.hold(/puffin/);
  await app.begin(website.url);
  const answer = async (key: string) => {
    await display.press("alt+F4");
    await expect.poll(async () => (await display.focused()).size).toMatch(/x[12]?\d\d$/); // the question is small
    await display.press(key);
  };
  await answer("alt+n");
  await expect.poll(() => display.focused()).toEqual(window);
  await answer("alt+y");
  await expect.poll(() => app.exitCode).toBe(0);

  await app.start();
  await expect.poll(() => display.focused()).toEqual(window);
  await app.stop(); // as a system that shuts down does, which can't wait for an answer
  expect(app.exitCode).toBe(0);

  release();
  await app.start();
  await expect.poll(() => app.sites()).toMatchObject([{ state: "done" }]);
});

test("a saved page can't send Wails a message, and a PDF opens", async ({ app, display, website }) => {
  const quit = "webkit.messageHandlers.external.postMessage('Q')";
  website.extra["/"] = page(
    "Bait",
    `<script>${quit}</script><img src="/shore.svg" onload="${quit}" hidden>
    <a href="/leaflet.pdf" onclick="${quit}" style="display: block; height: 60px; background: #f00"></a>`,
  );
  await app.save(website.url, { maxDepth: 1 });
  await display.press("ctrl+k");
  await display.hides(colours.mainButton);
  await display.enter("bait");
  await expect.poll(async () => (await app.sites())[0]?.place).toBeDefined(); // the card's picture has its colours too
  await display.click(colours.bait);
  await display.shows(colours.leaflet);
  expect(app.exitCode).toBeNull();
});
