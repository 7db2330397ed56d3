import type { Page } from "@playwright/test";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { get } from "node:http";
import { markupTitle } from "../harness/almanac";
import { expect, test } from "../harness/fixtures";
import { Person } from "../harness/person";
import { firstLine, isolated, sitekeep, stop } from "../harness/programs";
import { html, update } from "../harness/shelf";

const listen = "127.0.0.1:0";
const statusOf = async (address: string, init?: RequestInit) =>
  (await fetch(address, init).catch(() => undefined))?.status;

async function fits(phone: Page) {
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await new Person(phone, "mouse").findsNoBarrier();
}

test("a site is shared from the app, and a phone reads, searches and downloads it", async ({
  browser,
  page,
  person,
  backend,
  website,
}) => {
  await backend.save(`${website.url}/guide/`);
  await backend.save(`${website.url}/birds/`);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto(backend.address);
  await person.follow("Field guide");
  await person.pick("More", "Share on this network");
  await page.getByRole("combobox", { name: "Network" }).selectOption("127.0.0.1");
  await person.findsNoBarrier();
  await person.press("Start sharing");
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  const address = await page.getByRole("status", { name: "Address" }).innerText();
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\w{6}$/);
  await person.findsNoBarrier();
  await person.press("Close");
  await expect(page.getByText("Sharing 1 site on this network")).toBeVisible();
  await person.findsNoBarrier();

  const phone = await browser.newPage({ viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true });
  await phone.goto(new URL(address).origin);
  await fits(phone);
  await phone.getByRole("textbox", { name: "Code" }).fill(address.slice(-6).toUpperCase());
  await phone.keyboard.press("Enter");
  await expect(phone.getByRole("heading", { name: "Field guide" })).toBeVisible();
  await expect(async () => {
    await phone.reload();
    await expect(phone.getByRole("link", { name: markupTitle })).toBeVisible({ timeout: 500 });
  }).toPass();
  await fits(phone);
  await phone.getByRole("searchbox").fill("quadrature");
  await phone.keyboard.press("Enter");
  await expect(phone.locator("mark")).toHaveText("quadrature");
  await fits(phone);
  await phone.getByRole("link", { name: "Neap weeks" }).tap();
  await expect(phone.getByText("A quadrature of sun")).toBeInViewport();
  await phone.getByRole("link", { name: "Birds" }).tap();
  await expect(phone.getByRole("heading")).toHaveText("This page isn't in the copy");
  await phone.goBack();
  await phone.getByRole("link", { name: "Reading view" }).tap();
  await expect(phone.getByRole("link", { name: "Whole page" })).toBeInViewport();
  await fits(phone);

  await phone.getByRole("link", { name: "Contents" }).tap();
  await phone.getByText("Download it").tap();
  for (const [format, opening] of Object.entries({ EPUB: "PK", ZIP: "PK", ZIM: "ZIM" })) {
    const front = phone.url();
    const downloading = phone.waitForEvent("download");
    await phone.getByRole("link", { name: format }).tap();
    const download = await downloading;
    expect(download.suggestedFilename()).toBe(`Field guide.${format.toLowerCase()}`);
    expect((await readFile(await download.path(), "latin1")).slice(0, opening.length)).toBe(opening);
    if (phone.url() === front) continue;
    await phone.goto(front); // it was slow to make, so a page said so
    await phone.getByText("Download it").tap();
  }

  await person.press("Show the address");
  await page.getByRole("checkbox", { name: "Birds" }).check();
  await person.press("Share these");
  await expect(page.getByRole("button", { name: "Share these" })).toBeHidden();
  await phone.goto(address);
  await fits(phone);
  await phone.getByRole("searchbox").fill("gannet");
  await phone.keyboard.press("Enter");
  await expect(phone.getByRole("listitem")).toHaveCount(2);
  await page.getByRole("dialog").getByRole("button", { name: "Stop sharing" }).click();
  await expect(page.getByText(/^Sharing \d/)).toBeHidden();
  expect(await statusOf(address)).toBeUndefined();
  await phone.close();
});

test("guests reach no route of the owner's, no other site, no note and no earlier version", async ({
  backend,
  website,
}) => {
  website.extra["/guide/pools.html"] = html(
    `<title>Pools</title><p>The first draft of the notes on pools.</p><script>alert(1)</script>`,
  );
  const site = await backend.save(`${website.url}/guide/`);
  website.extra["/guide/pools.html"] = html(
    `<title>Pools</title><p>The final draft of the notes on pools.</p><script>alert(1)</script>`,
  );
  await update(backend, site);
  const other = await backend.save(`${website.url}/birds/`);
  const url = `${website.url}/guide/pools.html`;
  const anchor = { text: "final draft", before: "", after: "" };
  await backend.api.POST("/api/sites/{site}/marks", {
    params: { path: { site } },
    body: { kind: "highlight", url, title: "Pools", anchor, note: "confidential" },
  });
  expect((await backend.api.GET("/api/state")).data?.sharing).toBeUndefined();
  const address =
    (await backend.api.PUT("/api/share", { body: { sites: [site], listen } })).data?.sharing?.address ?? "";
  const { origin } = new URL(address);
  const root = (await fetch(address)).url;
  const text = async (path: string) => (await fetch(root + path)).text();

  const { paths } = JSON.parse(
    execFileSync(sitekeep, ["openapi"], { env: isolated(backend.home), encoding: "utf8" }),
  ) as {
    paths: Record<string, object>;
  };
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => ({ path, method })),
  );
  expect(routes.length).toBeGreaterThan(50);
  for (const { path, method } of routes) {
    for (const base of [origin, address, root.slice(0, -1)]) {
      const request = { method: method.toUpperCase(), headers: { "X-Sitekeep-Secret": backend.secret } };
      const status = await statusOf(base + path.replace("{site}", site).replace(/\{\w+\}/g, "1"), request);
      expect(status, `${method} ${path}`).toBe(method === "get" ? 404 : 405);
    }
  }

  const shown = await fetch(`${root}page?url=${url}`);
  expect(shown.headers.get("Content-Security-Policy")).toContain(`default-src ${root} data:;`);
  expect(shown.headers.get("Content-Security-Policy")).toContain("script-src 'none'");
  expect(await shown.text()).not.toMatch(/<script|confidential/);
  const located = (at: string, url?: string) =>
    backend.api.GET("/api/sites/{site}/locate", { params: { path: { site: at }, query: { url } } });
  const [latest, earlier] = (await located(site, url)).data?.versions ?? [];
  expect(await text(`file/${latest?.capture}`)).toContain("final draft");
  for (const path of [`file/${earlier?.capture}`, `page?url=${url}&capture=${earlier?.capture}`])
    expect(await text(path)).not.toContain("first draft");
  for (const query of ["gannet", "confidential"])
    expect(await text(`search?all=1&q=${query}`)).toContain("Nothing found");
  const birds = (await located(other)).data;
  for (const refused of [
    `${root}page?url=${birds?.url}`,
    `${root}file/${birds?.versions[0]?.capture}`,
    `${root.replace(site, other)}page`,
    origin + new URL(birds?.readerUrl ?? "").pathname,
    `${root}download/backup`,
    `${root}download/..%2Fcatalog.db`,
  ])
    expect(await statusOf(refused), refused).toBe(404);
  const [byName] = (await once(get(address, { headers: { Host: "rebound.test:80" } }), "response")) as [
    { statusCode: number },
  ];
  expect(byName.statusCode).toBe(403);

  await expect.poll(() => statusOf(`${origin}/zzzzzz`), { intervals: [1] }).toBe(429);
  expect(await statusOf(root)).toBe(200);
  await backend.api.DELETE("/api/sites/{site}", { params: { path: { site }, query: { undo: true } } });
  expect(await statusOf(`${root}page`)).toBe(404);
});

test("a site saved while signed in is warned of, and sharing ends with the app or the command", async ({
  page,
  person,
  backend,
  website,
}) => {
  const cookies = "127.0.0.1\tFALSE\t/\tFALSE\t0\tmember\tyes\n";
  const body = { address: `${website.url}/birds/`, cookies, options: { scope: "page", render: "never" } } as const;
  const site = (await backend.api.POST("/api/sites", { body })).data?.id ?? "";
  await expect.poll(() => backend.sites()).toMatchObject([{ state: "done", signedIn: true }]);
  await backend.api.DELETE("/api/sites/{site}/session", { params: { path: { site } } });
  await expect.poll(() => backend.sites()).toMatchObject([{ signedIn: false }]);
  await page.goto(backend.address);
  await person.pick(/^More/, "Share on this network");
  await expect(page.getByText("“Birds” was saved while signed in")).toBeVisible();
  await page.getByRole("combobox", { name: "Network" }).selectOption("127.0.0.1");
  await person.press("Share it anyway");
  const address = await page.getByRole("status", { name: "Address" }).innerText();
  expect(await statusOf(address)).toBe(200);
  await page.close();
  await backend.stop();
  expect(await statusOf(address)).toBeUndefined();

  const share = (...more: string[]) =>
    spawn(sitekeep, ["share", "--listen", listen, ...more], { env: isolated(backend.home) });
  const refused = share();
  const ended = once(refused, "exit");
  expect(await firstLine(refused.stderr)).toMatch(/signed in.*--signed-in/);
  expect(await ended).toEqual([1, null]);
  const command = share("--signed-in");
  try {
    const printed = await firstLine(command.stdout);
    expect(await statusOf(printed)).toBe(200);
    await backend.start(); // the app takes the library over, and the guests keep their address
    await expect.poll(async () => (await backend.api.GET("/api/state")).data?.sharing?.address).toBe(printed);
    await stop(command);
    expect([command.exitCode, await statusOf(printed)]).toEqual([0, undefined]);
  } finally {
    await stop(command);
  }
});
