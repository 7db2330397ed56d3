// Shows a site that is packed into this one file. Each page goes in a frame of its own, so that it keeps its styles.
// The saved pages are stripped and carry a policy that runs no script; only this one runs.

interface Packed {
  path: string;
  type: string;
  /** Gzipped text that names other files by their marks. */
  gzip: boolean;
  base64: string;
}

const PAGE = "text/html";
const LINK = "#sitekeep-link:";
const DEEPEST_FRAME = 4; // a page may frame itself

const list = document.querySelector("select");
const root = document.documentElement;
const mark = new RegExp(`${root.dataset["mark"] ?? ""}(\\d+)\\.`, "g");
const elements = [...document.querySelectorAll<HTMLScriptElement>("script[data-path]")];
const numbers = new Map(elements.map((element, number) => [element.dataset["path"], number]));
const addresses = new Map<number, string>();

function packed(number: number): Packed {
  const element = elements[number];
  const { path = "", type = "", gzip } = element?.dataset ?? {};
  return { path, type, gzip: gzip !== undefined, base64: element?.text ?? "" };
}

async function unpack(file: Packed): Promise<Blob> {
  const text = atob(file.base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const blob = new Blob([bytes]);
  return file.gzip ? new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob() : blob;
}

/** A file's content with its marks replaced. `within` are the files that lead here, which it may not name again. */
async function filled(number: number, within: number[]): Promise<Blob> {
  const file = packed(number);
  const content = await unpack(file);
  if (!file.gzip) return new Blob([content], { type: file.type });
  const pieces = (await content.text()).split(mark);
  for (let i = 1; i < pieces.length; i += 2) pieces[i] = await addressOf(Number(pieces[i]), [...within, number]);
  return new Blob(pieces, { type: `${file.type};charset=utf-8` });
}

/** Films and documents are blobs. The rest is data:, which a drawing can load too. */
async function addressOf(number: number, within: number[] = []): Promise<string> {
  if (within.includes(number)) return "data:,";
  let address = addresses.get(number);
  if (address === undefined) {
    const file = packed(number);
    if (file.type === PAGE || /^(video|audio)\/|\/pdf$/.test(file.type)) {
      address = URL.createObjectURL(await filled(number, within));
    } else {
      address = file.gzip ? await dataAddress(await filled(number, within)) : `data:${file.type};base64,${file.base64}`;
    }
    addresses.set(number, address);
  }
  return address;
}

function dataAddress(blob: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => {
      resolve(typeof reader.result === "string" ? reader.result : "data:,");
    };
    reader.readAsDataURL(blob);
  });
}

/** A route is an escaped path, and then any fragment with its "#". */
function parse(route: string): { number: number | undefined; path: string; fragment: string } {
  const [path = ""] = route.split("#");
  return { number: numbers.get(path), path, fragment: route.slice(path.length) };
}

async function download(number: number): Promise<void> {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([await filled(number, [])], { type: "application/octet-stream" }));
  link.download = decodeURIComponent(packed(number).path.replace(/.*\//, ""));
  link.click();
}

function scrollToPlace(view: Window, fragment: string): void {
  const id = decodeURIComponent(fragment.slice(1));
  (view.document.getElementById(id) ?? view.document.getElementsByName(id)[0])?.scrollIntoView();
}

async function follow(event: MouseEvent, view: Window): Promise<void> {
  const link = (event.composedPath() as Element[]).find((node) => ["a", "area"].includes(node.localName));
  const written = link?.getAttribute("href");
  if (!link || !written || written.startsWith("data:")) return;
  if (!written.startsWith("#")) {
    link.setAttribute("target", "_blank"); // the web opens beside this file, never inside it
    return;
  }
  event.preventDefault();
  const nested = view.parent !== window;
  if (nested && !written.startsWith(LINK)) {
    scrollToPlace(view, written);
    return;
  }
  const route = written.startsWith(LINK) ? written.slice(LINK.length) : (shown?.path ?? "") + written;
  const { number } = parse(route);
  if (number === undefined) return;
  if (packed(number).type !== PAGE) return download(number);
  const target = link.getAttribute("target") ?? view.document.querySelector("base")?.target ?? "";
  const frame = target === "" && nested ? (view.frameElement as HTMLIFrameElement) : frameNamed(window, target);
  if (frame) await fill(frame, route);
  else if (location.hash === `#/${route}`) await show();
  else location.hash = `/${route}`;
}

function framesIn(view: Window): HTMLIFrameElement[] {
  return [...view.document.querySelectorAll<HTMLIFrameElement>("iframe, frame")];
}

function frameNamed(view: Window, name: string): HTMLIFrameElement | undefined {
  for (const frame of framesIn(view)) {
    const inner = frame.contentDocument?.defaultView;
    const found = name !== "" && frame.name === name ? frame : inner && frameNamed(inner, name);
    if (found) return found;
  }
  return undefined;
}

/** Takes the clicks in a frame. */
function watch(frame: HTMLIFrameElement): void {
  const view = frame.contentDocument?.defaultView;
  if (view) view.onclick = (event) => void follow(event, view);
}

/** A page is written into its frame, which so shares this file's origin and address. From disk, a blob does neither. */
async function write(frame: HTMLIFrameElement, page: string, depth: number): Promise<void> {
  const inner = frame.contentDocument;
  if (!inner?.defaultView) return;
  inner.open();
  watch(frame);
  const loaded = new Promise((resolve) => inner.defaultView?.addEventListener("load", resolve));
  inner.write(page);
  inner.close();
  await loaded;
  await Promise.all(
    framesIn(inner.defaultView).map((nested) => fill(nested, nested.dataset["sitekeepPage"], depth + 1)),
  );
}

async function fill(frame: HTMLIFrameElement, route = "", depth = 1): Promise<void> {
  const { number, fragment } = parse(route);
  watch(frame);
  if (number === undefined || depth > DEEPEST_FRAME) return;
  await write(frame, await (await filled(number, [])).text(), depth);
  if (frame.contentWindow && fragment) scrollToPlace(frame.contentWindow, fragment);
}

/** A new frame adds no step of its own to the history. */
async function frameOf(page: string): Promise<HTMLIFrameElement> {
  const frame = document.createElement("iframe");
  document.querySelector("iframe")?.remove();
  document.body.append(frame);
  await write(frame, page, 0);
  return frame;
}

let shown: { path: string; frame: Promise<HTMLIFrameElement> } | undefined;
let turn = 0;

async function show(): Promise<void> {
  const asked = parse(location.hash.slice("#/".length));
  const known = asked.number !== undefined && packed(asked.number).type === PAGE;
  const { number = 0, path, fragment } = known ? asked : parse(list?.options[0]?.value ?? "");
  const mine = ++turn;
  if (shown?.path !== path) {
    const page = await (await filled(number, [])).text();
    if (mine !== turn) return;
    shown = { path, frame: frameOf(page) };
  }
  if (list) list.value = path;
  document.title = list?.selectedOptions[0]?.text ?? document.title;
  const frame = await shown.frame;
  if (mine !== turn) return;
  frame.title = document.title;
  frame.focus();
  const view = frame.contentWindow;
  const own = location.href.replace(/#.*/, "");
  if (view?.document.querySelector("frameset")) return; // where Chromium takes a fragment for a new page
  if (view?.location.href.startsWith(own)) view.location.replace(own + (fragment || "#"));
  else if (view) scrollToPlace(view, fragment);
}

if (list) {
  list.onchange = () => (location.hash = `/${list.value}`);
}
root.classList.add("viewing");
addEventListener("hashchange", () => void show());
void show();
