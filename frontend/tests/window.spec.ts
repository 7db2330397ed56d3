// No tool can look inside the window's web view, so these tests go by what is on the screen and in the library.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { copyFile, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { page } from "./harness/almanac";
import { DesktopApp } from "./harness/desktop";
import { Display } from "./harness/display";
import { expect, test as base } from "./harness/fixtures";
import { entries } from "./harness/shelf";

const colours = {
  mainButton: 0x1f5f4a,
  almanacHeader: 0x17405e,
  leaflet: 0x0000ff,
  bait: 0xff0000,
  file: 0x00ff00,
  paper: 0xf7f4ec,
};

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

    // The site's thumbnail has its header's colour too, and moves the button as it arrives.
    await display.shows(colours.almanacHeader);
    await display.click(colours.mainButton);
    await display.hides(colours.mainButton);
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

test("a page and a PDF are printed to a file, a file is got, and a folder is imported", async ({
  app,
  display,
  website,
}) => {
  const link = (href: string, colour: string) =>
    `<a href="${href}" style="display: block; height: 60px; background: ${colour}"></a>`;
  website.extra["/"] = page("Desk", link("/leaflet.pdf", "#f00") + link("/counts.ods", "#0f0") + entries(1, 120));
  website.extra["/counts.ods"] = { type: "application/vnd.oasis.opendocument.spreadsheet", body: "PK twelve terns" };
  const site = await app.save(website.url, { maxDepth: 1, noSitemap: true });
  const dialog = (title: string) => expect.poll(() => display.focused()).toMatchObject({ title });
  async function printed() {
    await display.press("ctrl+p");
    await dialog("Print");
    const file = join(app.documents, "output.pdf");
    await expect(async () => {
      // The list of printers fills a moment after the dialog opens.
      if ((await display.focused()).title === "Print") {
        await display.xdotool("getactivewindow", "mousemove", "--window", "%1", 100, 85);
        await display.xdotool("click", 1, "key", "alt+p");
      }
      await promisify(execFile)("pdfinfo", [file]);
    }).toPass({ intervals: [500], timeout: 40_000 });
    await dialog("Sitekeep");
    const [text, pictures] = await Promise.all([
      promisify(execFile)("pdftotext", [file, "-"]),
      promisify(execFile)("pdfimages", ["-list", file]),
    ]);
    await rm(file);
    return { text: text.stdout, pictures: pictures.stdout };
  }

  await display.press("ctrl+k");
  await display.hides(colours.mainButton);
  await display.enter("desk");
  await expect.poll(async () => (await app.sites())[0]?.place?.anchor).toBeDefined();
  const { text } = await printed();
  expect(text).toMatch(/Entry 1\.[^]*Entry 120\./);
  expect(text).not.toContain("Library");

  await display.click(colours.bait);
  await display.shows(colours.leaflet);
  const leaflet = await printed();
  expect(leaflet.pictures).toMatch(/^ +1 +0 image/m);
  expect(leaflet.text.match(/\f/g)).toHaveLength(1);
  await display.click(colours.leaflet);
  await display.press("alt+Left"); // no menu has this key, so it comes through the PDF

  await display.click(colours.file);
  await display.hides(colours.file);
  await display.click(colours.mainButton);
  await dialog("Save the file");
  await display.press("Return");
  await expect.poll(() => readFile(join(app.documents, "counts.ods"), "utf8").catch(() => "")).toBe("PK twelve terns");

  await rm(join(app.documents, "counts.ods"));
  await app.api.POST("/api/sites/{site}/export", { params: { path: { site } }, body: { dest: app.documents } });
  await expect.poll(async () => (await app.api.GET("/api/state")).data?.tasks).toMatchObject([{ state: "done" }]);
  await app.api.DELETE("/api/sites/{site}", { params: { path: { site } } });
  await display.press("ctrl+y");
  await display.xdotool("key", "--delay", 200, "F10", "Down", "Down", "Return"); // File, Import
  await display.hides(colours.paper);
  await display.xdotool("key", "shift+Tab", "Return");
  await dialog("Import a copy");
  await display.press("alt+o");
  await expect.poll(() => app.sites()).toMatchObject([{ title: "Desk", pages: 3 }]);
});
