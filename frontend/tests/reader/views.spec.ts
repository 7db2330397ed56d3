import { readFile } from "node:fs/promises";
import { expect, test } from "../harness/fixtures";
import { entries, html, read } from "../harness/shelf";

test("the reading view keeps diagrams, and they can be seen in the dark", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  website.extra["/figures"] = html(`<title>Figures</title><main>${entries(1, 3)}
    <object type="image/svg+xml" data="/shore.svg" width="100%"></object>
    <svg width="200" height="60"><style>.box { fill: pink }</style><rect class="box" width="90" height="40"/><text y="20">Ebb</text></svg>
    ${entries(4, 6)}</main>`);
  await page.emulateMedia({ colorScheme: "dark" });
  await read(page, backend, await backend.save(`${website.url}/figures`, { scope: "page" }));
  await person.press("Reading view");
  await expect
    .poll(() => frame.locator("img").evaluate((img: HTMLImageElement) => img.naturalWidth))
    .toBeGreaterThan(1);
  await expect(frame.locator("svg")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(frame.locator("rect")).toHaveCSS("fill", "rgb(255, 192, 203)");
});

test("Print gives all of a page that scrolls in a panel, with its lazy pictures", async ({
  page,
  backend,
  website,
  frame,
}) => {
  website.extra["/panel"] = html(`<title>Panel</title><body style="margin: 0; height: 100vh; overflow: hidden">
    <div style="height: 100vh; overflow: auto">${entries(1, 300)}<img loading="lazy" src="/shore.svg" alt=""></div>`);
  await read(page, backend, await backend.save(`${website.url}/panel`, { scope: "page" }));
  await frame.getByText("Entry 1.").click();
  // A headless browser has no dialog, but tells the document that it would print.
  await frame.locator("img").evaluate((img: HTMLImageElement) => {
    addEventListener("beforeprint", () => (img.dataset.printed = String(img.naturalWidth > 0)));
  });
  await page.keyboard.press("ControlOrMeta+p");
  await expect(frame.locator("img")).toHaveAttribute("data-printed", "true");
  await page.emulateMedia({ media: "print" });
  expect(await frame.locator("body").evaluate((body) => body.clientHeight)).toBeGreaterThan(5000);
});

test("a link opens the copy that another site holds, and a file is got in one step", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  website.extra["/birds/tern.html"] = html(`<title>Tern</title><a href="counts.ods">Counts</a>`);
  website.extra["/birds/counts.ods"] = {
    type: "application/vnd.oasis.opendocument.spreadsheet",
    body: "PK twelve terns",
  };
  const birds = await backend.save(`${website.url}/birds/`);
  await read(page, backend, await backend.save(`${website.url}/guide/`));
  await frame.getByRole("link", { name: "Birds" }).click();
  await expect(frame.getByRole("heading", { name: "Birds" })).toBeVisible();
  expect(page.url()).toContain(`site=${birds}`);
  await expect(page.getByTitle("Saved page")).toBeFocused();
  await person.press("Back");
  await expect(frame.getByRole("heading", { name: "Field guide" })).toBeVisible();
  await person.press("Forward");

  await frame.getByRole("link", { name: "Tern" }).click();
  await frame.getByRole("link", { name: "Counts" }).click();
  await expect(page.getByRole("button", { name: "Get the file" })).toBeFocused();
  const downloading = page.waitForEvent("download");
  await page.keyboard.press("Enter");
  const download = await downloading;
  expect([download.suggestedFilename(), await readFile(await download.path(), "utf8")]).toEqual([
    "counts.ods",
    "PK twelve terns",
  ]);
});

test("the reader and search fit a phone", async ({ page, person, backend, website, frame }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  async function fits() {
    const isOutside = (controls: Element[]) =>
      controls.filter(
        (control) => control.getBoundingClientRect().right > 390 || control.getBoundingClientRect().left < 0,
      );
    expect(await page.locator("button, input, a").evaluateAll(isOutside)).toEqual([]);
    await person.findsNoBarrier();
  }
  await read(page, backend, await backend.save(`${website.url}/guide/`));
  await person.press("Sidebar");
  await page.getByRole("searchbox", { name: "Filter by title" }).fill("tides");
  await fits();
  await page.getByRole("treeitem").click();
  await frame.getByText("The highest water").click();
  await person.pick("More", "Find in page");
  await expect(page.getByRole("search")).toBeVisible();
  await fits();
  await person.press("Search");
  await page.keyboard.type("quadrature");
  await expect(page.getByRole("option")).toBeVisible();
  await fits();
  await page.getByRole("option").click();
  await expect(frame.getByText("A quadrature")).toBeInViewport();
});
