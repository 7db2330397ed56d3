// Pages and files that are hard to keep a place in, and the means to open them in the reader.
import { expect, type Locator, type Page } from "@playwright/test";
import type { Resource } from "./almanac";
import type { Backend } from "./backend";

export const html = (body: string): Resource => ({
  type: "text/html; charset=utf-8",
  body: `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">${body}</html>`,
});

/** Paragraphs that differ only in their numbers. */
export const entries = (from: number, to: number, between = "") =>
  Array.from(
    { length: to - from + 1 },
    (_, i) => `<p>Entry ${from + i}. The wind had gone round to the west, the sand was firm, and the light lasted
    long enough to reach the far rocks and come back before the water turned.</p>${between}`,
  ).join("");

export function pdfOf(lines: string[]): Resource {
  const pages = lines.map((line, i) => {
    const drawing = `BT /F 24 Tf 60 700 Td (${line}) Tj ET`;
    const font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>";
    return `${10 + 2 * i} 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents ${11 + 2 * i} 0 R/Resources<<${font}>>>>endobj
${11 + 2 * i} 0 obj<</Length ${drawing.length}>>stream\n${drawing}\nendstream endobj`;
  });
  const kids = lines.map((_, i) => `${10 + 2 * i} 0 R`).join(" ");
  const body = `%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[${kids}]/Count ${lines.length}>>endobj
${pages.join("\n")}\ntrailer<</Root 1 0 R>>\n%%EOF`;
  return { type: "application/pdf", body };
}

/** Opens the app, and in it a site where reading left off or at an address. */
export async function read(page: Page, backend: Backend, site: string, url?: string) {
  await page.goto(backend.address);
  await page.goto(`${backend.origin}/#/read?${new URLSearchParams({ site, ...(url && { url }) })}`);
}

export const scrollToTop = (target: Locator) => target.evaluate((element) => element.scrollIntoView());

export async function isAtTop(target: Locator) {
  const distance = () => target.evaluate((element) => Math.abs(element.getBoundingClientRect().top)).catch(() => NaN);
  await expect.poll(distance).toBeLessThan(40);
}

/** The texts that one of the reader's layers of marks covers. */
export const marked = (inPage: Locator, layer: string) =>
  inPage
    .evaluate(
      (_, name) => [...(CSS.highlights.get(`sitekeep-${name}`) ?? [])].map((range) => (range as Range).toString()),
      layer,
    )
    .catch(() => []);

export async function update(backend: Backend, site: string) {
  await backend.api.POST("/api/sites/{site}/update", { params: { path: { site } } });
  await expect.poll(() => backend.sites()).toMatchObject([{ state: "done", updates: 1, updating: false }]);
}
