// Draws a PDF as a page with its text laid over it, so that places, highlights, Find and keys work there as anywhere.
import type * as Pdfjs from "pdfjs-dist";
import { mostHeadings } from "./outline";
import type { Heading } from "./protocol";

const largestScale = 1.5;
const mostPixels = 12_000_000;
const printScale = 150 / 72;

type Destination = string | unknown[] | null;
type Outline = { title: string; dest: Destination; items: unknown[] }[];

interface Link {
  subtype: string;
  rect: number[];
  url?: string;
  dest?: Destination;
}

interface Sheet {
  element: HTMLElement;
  number: number;
  isNear: boolean;
  text?: Promise<void>;
  links?: Promise<void>;
}

export class PdfView {
  private readonly sheets: Sheet[] = [];
  private destinations = 0;

  private constructor(
    private readonly pdfjs: typeof Pdfjs,
    private readonly file: Pdfjs.PDFDocumentProxy,
    private readonly root: string,
    private readonly changed: () => void,
  ) {}

  /** Fills `main`, and calls `changed` as more text arrives. */
  static async open(main: HTMLElement, root: string, changed: () => void): Promise<PdfView> {
    const files = `${location.origin}${root}/pdfjs/`;
    const pdfjs = (await import(`${files}pdf.min.mjs`)) as typeof Pdfjs;
    pdfjs.GlobalWorkerOptions.workerSrc = `${files}pdf.worker.min.mjs`;
    const file = await pdfjs.getDocument({
      url: main.dataset.pdf,
      cMapUrl: `${files}cmaps/`,
      standardFontDataUrl: `${files}standard_fonts/`,
      wasmUrl: `${files}wasm/`,
      iccUrl: `${files}iccs/`,
      isEvalSupported: false,
    }).promise;
    const view = new PdfView(pdfjs, file, root, changed);
    await view.layOut(main);
    return view;
  }

  async headings(): Promise<Heading[]> {
    const flatten = (entries: Outline, level: number): { level: number; title: string; dest: Destination }[] =>
      entries.flatMap((entry) => [
        { ...entry, level },
        ...(level < 3 ? flatten(entry.items as Outline, level + 1) : []),
      ]);
    const all = flatten(((await this.file.getOutline().catch(() => null)) as Outline | null) ?? [], 1);
    const depth = [3, 2].find((most) => all.filter(({ level }) => level <= most).length <= mostHeadings) ?? 1;
    const headings = all
      .filter(({ level }) => level <= depth)
      .slice(0, mostHeadings)
      .map(async ({ level, title, dest }) => ({ level, text: title.slice(0, 200), id: await this.idFor(dest) }));
    return (await Promise.all(headings)).filter(({ id }) => id !== "");
  }

  /** Reads every page's text, and says so ever more seldom, since each time the whole is searched again. */
  async readAll(): Promise<void> {
    for (const sheet of this.sheets) {
      await this.readText(sheet);
      if (sheet.number >= 8 && Number.isInteger(Math.log2(sheet.number))) this.changed();
    }
    this.changed();
  }

  /** Gives every sheet a picture for the printer. The canvases of a whole book would not fit in memory. */
  async prepareToPrint(): Promise<void> {
    for (const { element, number } of this.sheets.filter(({ element }) => !element.querySelector("img"))) {
      const canvas = await this.render(number, printScale, "print");
      const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
      canvas.width = 0;
      if (picture) element.prepend(Object.assign(new Image(), { src: URL.createObjectURL(picture), alt: "" }));
    }
  }

  private async layOut(main: HTMLElement): Promise<void> {
    const first = (await this.file.getPage(1)).getViewport({ scale: 1 });
    const nearness = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          const sheet = this.sheets[Number((target as HTMLElement).dataset.number) - 1];
          if (sheet) void this.draw(Object.assign(sheet, { isNear: isIntersecting }));
        }
      },
      { root: document, rootMargin: "100% 0px" },
    );
    for (let number = 1; number <= this.file.numPages; number++) {
      const element = main.appendChild(document.createElement("section"));
      element.id = `page=${String(number)}`;
      Object.assign(element.dataset, { number: String(number), of: String(this.file.numPages) });
      this.sheets.push({ element, number, isNear: false });
      nearness.observe(element);
    }
    const fit = (): void => {
      const scale = Math.min(largestScale, (innerWidth - 40) / first.width);
      main.style.setProperty("--total-scale-factor", String(Math.max(scale, 0.1)));
      for (const sheet of this.sheets) if (sheet.isNear) void this.draw(sheet);
    };
    setSize(main, first);
    fit();
    let width = 0;
    new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width !== width) requestAnimationFrame(fit);
      width = entry?.contentRect.width ?? 0;
    }).observe(document.documentElement);
  }

  private async draw(sheet: Sheet): Promise<void> {
    const scale = Number(getComputedStyle(sheet.element).getPropertyValue("--total-scale-factor"));
    const zoom = Number(document.documentElement.style.getPropertyValue("zoom")) || 1;
    const canvas = sheet.isNear && (await this.render(sheet.number, scale * zoom * devicePixelRatio, "display"));
    sheet.element.querySelector("canvas")?.remove();
    if (!canvas || !sheet.isNear) return;
    sheet.element.prepend(canvas);
    if (!sheet.text) void this.readText(sheet).then(this.changed);
    sheet.links ??= this.addLinks(sheet);
  }

  /** A page that is damaged stays blank, and the others still show. */
  private async render(number: number, wanted: number, intent: string): Promise<HTMLCanvasElement> {
    const canvas = document.createElement("canvas");
    try {
      const page = await this.file.getPage(number);
      const { width, height } = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: Math.min(wanted, Math.sqrt(mostPixels / (width * height))) });
      [canvas.width, canvas.height] = [viewport.width, viewport.height];
      await page.render({ canvas, viewport, intent }).promise;
      page.cleanup();
    } catch (error) {
      console.warn(error);
    }
    return canvas;
  }

  private readText(sheet: Sheet): Promise<void> {
    const read = async (): Promise<void> => {
      const page = await this.file.getPage(sheet.number);
      const viewport = page.getViewport({ scale: 1 });
      const container = Object.assign(document.createElement("div"), { className: "words" });
      await new this.pdfjs.TextLayer({ textContentSource: page.streamTextContent(), container, viewport }).render();
      setSize(sheet.element, viewport);
      sheet.element.append(container);
    };
    return (sheet.text ??= read().catch(console.warn));
  }

  private async addLinks({ element, number }: Sheet): Promise<void> {
    const page = await this.file.getPage(number).catch(() => undefined);
    if (!page) return;
    const viewport = page.getViewport({ scale: 1 });
    for (const { subtype, rect, url, dest } of (await page.getAnnotations()) as Link[]) {
      const target = subtype === "Link" && (url ?? `#${await this.idFor(dest ?? null)}`);
      if (!target || target === "#") continue;
      const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = viewport.convertToViewportRectangle(rect) as number[];
      const link = element.appendChild(document.createElement("a"));
      const [address = "", fragment] = target.split("#");
      const saved = `${this.root}/page?url=${encodeURIComponent(address)}${fragment ? `#${fragment}` : ""}`;
      link.setAttribute("href", /^https?:/.test(target) ? saved : target);
      const box = {
        left: Math.min(x1, x2),
        top: Math.min(y1, y2),
        width: Math.abs(x2 - x1),
        height: Math.abs(y2 - y1),
      };
      for (const [side, length] of Object.entries(box)) link.style.setProperty(side, scaled(length));
    }
  }

  /** Puts an element where a destination is, and returns its id, or "" if it leads nowhere. */
  private async idFor(destination: Destination): Promise<string> {
    try {
      const explicit = typeof destination === "string" ? await this.file.getDestination(destination) : destination;
      const [page, kind, , y] = explicit as [number | { num: number; gen: number }, { name: string }, unknown, unknown];
      const sheet = this.sheets[typeof page === "number" ? page : await this.file.getPageIndex(page)];
      if (!sheet) return "";
      const point = sheet.element.appendChild(document.createElement("span"));
      point.style.bottom = kind.name === "XYZ" && typeof y === "number" ? `min(100%, ${scaled(y)})` : "100%";
      return (point.id = `sitekeep-place-${String(this.destinations++)}`);
    } catch {
      return "";
    }
  }
}

const scaled = (points: number): string => `calc(var(--total-scale-factor) * ${String(points)}px)`;

function setSize({ style }: HTMLElement, { width, height }: { width: number; height: number }): void {
  style.setProperty("--width", String(width));
  style.setProperty("--height", String(height));
}
