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

/** Pages and documents are blobs, which share this file's origin. The rest is data:, which a drawing can load too. */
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

async function follow(event: MouseEvent, view: Window): Promise<void> {
  const link = event.composedPath().find((node) => ["a", "area"].includes((node as Element).localName));
  const written = (link as Element | undefined)?.getAttribute("href");
  if (!link || !written || written.startsWith("data:")) return;
  if (!written.startsWith("#")) {
    (link as Element).setAttribute("target", "_blank"); // the web opens beside this file, never inside it
    return;
  }
  if (!written.startsWith(LINK)) return;
  event.preventDefault();
  const route = written.slice(LINK.length);
  const { number, fragment } = parse(route);
  if (number === undefined) return;
  if (packed(number).type !== PAGE) return download(number);
  const target = (link as Element).getAttribute("target") ?? view.document.querySelector("base")?.target ?? "";
  const frame = target === "" && view.parent !== window ? view : frameNamed(window, target);
  if (frame) frame.location.href = (await addressOf(number)) + fragment;
  else if (location.hash === `#/${route}`) await show();
  else location.hash = `/${route}`;
}

function framesIn(view: Window): HTMLIFrameElement[] {
  return [...view.document.querySelectorAll<HTMLIFrameElement>("iframe, frame")];
}

function frameNamed(view: Window, name: string): Window | undefined {
  for (const frame of framesIn(view)) {
    const inner = frame.contentDocument?.defaultView;
    const found = inner && (name !== "" && frame.name === name ? inner : frameNamed(inner, name));
    if (found) return found;
  }
  return undefined;
}

function watch(frame: HTMLIFrameElement): void {
  const attach = (): void => {
    const view = frame.contentDocument?.defaultView;
    if (!view) return;
    view.onclick = (event) => void follow(event, view);
    framesIn(view).forEach(watch);
  };
  frame.onload = attach;
  attach();
}

let shown: HTMLIFrameElement | undefined;
let turn = 0;

async function show(): Promise<void> {
  const asked = parse(location.hash.slice("#/".length));
  const known = asked.number !== undefined && packed(asked.number).type === PAGE;
  const { number = 0, path, fragment } = known ? asked : parse(list?.options[0]?.value ?? "");
  const mine = ++turn;
  const address = await addressOf(number);
  if (mine !== turn) return;
  // A new frame adds no step of its own to the history.
  const frame = document.createElement("iframe");
  frame.src = address + fragment;
  if (list) list.value = path;
  document.title = frame.title = list?.selectedOptions[0]?.text ?? document.title;
  shown?.remove();
  document.body.append((shown = frame));
  watch(frame);
  frame.focus();
}

if (list) {
  list.onchange = () => (location.hash = `/${list.value}`);
}
root.classList.add("viewing");
addEventListener("hashchange", () => void show());
void show();
