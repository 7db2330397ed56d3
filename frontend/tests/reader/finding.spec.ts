import { expect, test } from "../harness/fixtures";
import { entries, html, marked, read } from "../harness/shelf";

const widgets = html(`<title>Widgets</title><main><h1>Widgets</h1>
  <div role="tablist"><button role="tab" aria-selected="true" aria-controls="a">Linux</button>
  <button role="tab" aria-selected="false" aria-controls="b">Windows</button></div>
  <div role="tabpanel" id="a"><p>Install it with the penguin.</p></div>
  <div role="tabpanel" id="b" hidden><p>Install it with the barnacle, as they do in 臺灣 and on the Straße.</p></div>
  <div class="fold"><input type="checkbox" id="c"><label for="c">More</label><div><p>A second barnacle.</p></div></div>
  <details><summary>Last</summary><p>A third barnacle.</p></details><p hidden>No barnacle for anyone.</p></main>
  <style>.fold div { max-height: 0; overflow: hidden; transition: max-height 9s } :checked ~ div { max-height: 99px !important }</style>
  <script>for (const tab of document.querySelectorAll("[role=tab]")) tab.onclick = () => {
    for (const other of document.querySelectorAll("[role=tab]")) {
      other.ariaSelected = other === tab;
      document.getElementById(other.getAttribute("aria-controls")).hidden = other !== tab;
    }
  }</script>`);

test("a hit and Find open closed tabs and folds, and Find folds text as search does", async ({
  page,
  backend,
  website,
  frame,
}) => {
  website.extra["/widgets"] = widgets;
  await read(page, backend, await backend.save(`${website.url}/widgets`, { scope: "page", render: "always" }));
  const inTab = frame.getByText("with the barnacle");
  await expect(frame.getByText("penguin")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox", { name: "Search" }).pressSequentially("strasse\n");
  await expect(inTab).toBeInViewport();
  await expect(frame.getByText("penguin")).toBeHidden();

  await page.keyboard.press("ControlOrMeta+f");
  const field = page.getByRole("textbox", { name: "Find in page" });
  await field.fill("penguin");
  await expect(inTab).toBeHidden();
  await field.fill("台湾");
  await expect(inTab).toBeInViewport();
  await expect.poll(() => marked(inTab, "current")).toEqual(["臺灣"]);
  await field.fill("strasse");
  await expect.poll(() => marked(inTab, "current")).toEqual(["Straße"]);
  await field.fill("barnacle");
  await expect(page.getByRole("search")).toContainText("1 of 3");
  for (const next of ["second", "third"]) {
    await field.press("Enter");
    await expect(frame.getByText(`${next} barnacle`)).toBeInViewport();
  }
});

test("a hit lands on its passage, sideways too, and the search is remembered and stepped through", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  Object.assign(website.extra, {
    "/sea/": html(`<title>Sea</title><a href="wide">Wide</a> <a href="long">Long</a>`),
    "/sea/wide": html(`<title>Wide</title><h1>Wide</h1>${entries(1, 40)}<div style="overflow: auto">
      <pre>${"ebb and flood ".repeat(60)}<b>velvet crab</b> at the end</pre></div>${entries(41, 60)}`),
    "/sea/long": html(`<title>Long</title><h1>Long</h1><p>A crab is seen first.</p>${entries(1, 40)}
      <p>Here the <b>velvet crab</b> hides under a stone.</p>${entries(41, 80)}`),
  });
  await read(page, backend, await backend.save(`${website.url}/sea/`));
  await person.press("Search");
  await page.keyboard.type("velvet crab\n");
  const results = page.getByRole("group", { name: "Results" });
  await expect(results).toContainText("Result 1 of 2");
  await expect(frame.locator("b")).toBeInViewport({ ratio: 0.5 });
  await person.findsNoBarrier();
  const first = await frame.locator("h1").innerText();
  await page.keyboard.press("ControlOrMeta+g");
  await expect(results).toContainText("Result 2 of 2");
  await expect(frame.locator("h1")).not.toHaveText(first);
  await expect(frame.locator("b")).toBeInViewport({ ratio: 0.5 });

  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("combobox", { name: "Search" })).toHaveValue("velvet crab");
  await expect(page.getByRole("option").last()).toHaveAttribute("aria-selected", "true");
  await page.keyboard.type("stone");
  await expect(page.getByRole("combobox", { name: "Search" })).toHaveValue("stone");
});
