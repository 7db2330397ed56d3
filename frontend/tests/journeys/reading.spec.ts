import { expect, test } from "../harness/fixtures";

test("reading: contents, history, find, zoom, reading view, bookmarks and the last place", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  await backend.save(website.url);
  const asked = website.requests.length;
  await page.goto(backend.address);
  await person.follow("Shore Almanac");
  const heading = frame.getByRole("heading", { level: 1 });
  await expect(heading).toHaveText("Shore Almanac");
  await person.findsNoBarrier();

  if (person.hands === "mouse") {
    await page.getByRole("treeitem", { name: "Field guide" }).click();
    await page.getByRole("treeitem", { name: "Reading the tides" }).click();
  } else {
    await person.type(page.getByRole("searchbox", { name: "Filter by title" }), "tides");
    await person.use(page.getByRole("tree"));
  }
  await expect(heading).toHaveText("Reading the tides");
  await expect(page.getByRole("textbox", { name: "Address" })).toHaveValue(/\/guide\/tides\.html$/);
  await person.press("Back");
  await expect(heading).not.toHaveText("Reading the tides");
  await person.press("Forward");
  await expect(heading).toHaveText("Reading the tides");

  await person.press("Zoom in");
  await expect(page.getByRole("button", { name: "110%" })).toBeVisible();
  await person.press("Reading view");
  await expect(frame.getByRole("link", { name: "Birds" })).toBeHidden();
  await expect(frame.getByText("The highest water")).toBeVisible();

  await page.keyboard.press("ControlOrMeta+f");
  await expect(page.getByRole("textbox", { name: "Find in page" })).toBeFocused();
  await page.keyboard.type("the mud");
  await expect(page.getByRole("search")).toContainText("1 of 8");
  await page.keyboard.press("Shift+Enter");
  await expect(page.getByRole("search")).toContainText("8 of 8");
  await person.findsNoBarrier();
  await page.keyboard.press("Escape");

  await page.keyboard.press("ControlOrMeta+d"); // from inside the page
  await person.press("Bookmarks");
  await expect(page.getByRole("button", { name: /^Reading the tides/ })).toBeVisible();
  await expect.poll(async () => (await backend.sites())[0]?.place?.scroll).toBeGreaterThan(0.8);

  await backend.start();
  await page.goto(backend.address);
  await person.follow("Shore Almanac");
  await expect(frame.getByText("the mud").last()).toBeInViewport();
  await expect(page.getByRole("button", { name: "Bookmark this page" })).toHaveAttribute("aria-pressed", "true");
  expect(website.requests).toHaveLength(asked);
});

test("a PDF opens, and a link to an unsaved page says why and offers to save it", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  await backend.save(website.url, { exclude: ["/birds"] });
  await page.goto(backend.address);
  await person.follow("Shore Almanac");
  await person.use(frame.getByRole("link", { name: "Keeper's log" }));
  await expect(page.getByText("asks programs not to copy this address")).toBeVisible();
  await expect(page.getByRole("button", { name: "Save this page" })).toBeHidden();
  await person.findsNoBarrier();
  await person.press("Go back");

  await person.use(frame.getByRole("link", { name: "Birds" }));
  await expect(page.getByRole("button", { name: "Open online" })).toBeVisible();
  await person.press("Save this page");
  await expect(frame.getByRole("link", { name: "Puffin" })).toBeVisible();

  await person.type(page.getByRole("textbox", { name: "Address" }), "/leaflet.pdf");
  await page.keyboard.press("Enter");
  await expect(frame.getByText("Harbour leaflet")).toBeInViewport();
});

test("searching while typing, in one site or all, with an input method too", async ({
  page,
  person,
  backend,
  website,
  frame,
}) => {
  await backend.save(`${website.url}/guide/`);
  await backend.save(`${website.url}/birds/`);
  await page.goto(backend.address);
  await expect(page.getByRole("heading", { name: "Library" })).toBeVisible();
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("quadrat");
  const hits = page.getByRole("listbox", { name: "Results" }).getByRole("option");
  await expect(hits.locator("mark")).toHaveText(/^quadrat/);
  await expect(hits).toContainText("Neap weeks");
  await person.findsNoBarrier();
  await (person.hands === "mouse" ? hits.click() : page.keyboard.press("Enter"));
  await expect(frame.getByText("A quadrature of sun")).toBeInViewport();
  const marked = () => frame.locator("body").evaluate(() => CSS.highlights.has("sitekeep-term"));
  await expect.poll(marked).toBe(true);
  await person.press("Find in page");
  await expect.poll(marked).toBe(false);

  await page.keyboard.press("ControlOrMeta+k");
  const field = page.getByRole("combobox", { name: "Search" });
  await person.type(field, "gannet");
  await expect(page.getByText("Nothing found for “gannet”")).toBeVisible();
  await person.press("Search all sites");
  await expect(hits).toHaveCount(2);
  await page.keyboard.press("ArrowDown");
  await expect(hits.last()).toHaveAttribute("aria-selected", "true");

  const queries: string[] = [];
  page.on("request", (request) => queries.push(new URL(request.url()).searchParams.get("q") ?? ""));
  await page.keyboard.press("ControlOrMeta+a");
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "dachao", selectionStart: 6, selectionEnd: 6 });
  await session.send("Input.insertText", { text: "大潮" });
  await expect(hits).toContainText(["潮汐的规律"]);
  expect(queries).not.toContain("dachao");
});
