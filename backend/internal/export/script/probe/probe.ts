// Added to an exported file by its test: follows links as a reader does, and reports what showed.

declare const report: string;

function page(): Document | undefined {
  return document.querySelector("iframe")?.contentDocument ?? undefined;
}

async function until<T>(what: string, find: () => T | null | undefined | false): Promise<T> {
  for (let tries = 0; tries < 3000; tries++) {
    const found = find();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`never saw ${what}`);
}

function heading(text: string): Promise<HTMLElement> {
  return until(text, () => {
    const found = page()?.readyState === "complete" && page()?.querySelector("h1");
    return found && found.textContent === text && found;
  });
}

async function visit(): Promise<string[]> {
  const seen: string[] = [];
  const first = await heading("Nursery");
  const view = first.ownerDocument.defaultView ?? window;
  seen.push(first.ownerDocument.title, view.getComputedStyle(first).color);
  seen.push(view.getComputedStyle(first.ownerDocument.body).backgroundImage.slice(0, 19));

  page()?.getElementById("pear")?.click();
  await heading("梨");
  await until("the place linked to", () => page()?.querySelector("#care:target") && page()?.defaultView?.scrollY);
  seen.push(String(page()?.images[0]?.naturalWidth), location.hash);

  page()?.querySelector<HTMLElement>("a[href*=guide]")?.click();
  await heading("Guide");
  const framed = await until("the frame", () => {
    const inner = page()?.querySelector("iframe")?.contentDocument;
    return inner?.defaultView?.onclick && inner.getElementById("out");
  });
  framed.click();
  await heading("Plum");
  history.back();
  await heading("Guide");
  return [...seen, document.title];
}

void visit()
  .catch((error: unknown) => [String(error)])
  .then((seen) => (location.href = `${report}?${encodeURIComponent(seen.join(" | "))}`));
