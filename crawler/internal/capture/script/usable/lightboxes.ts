// A thumbnail that opens its picture over the page gets a plain lightbox of ours, since a script's is laid out for one window.

import { create, holds, isText, isVisible, lineage, textOf, tidy } from "../dom";
import { guards } from "../world/guards";
import { listened } from "../world/listeners";
import { overdue } from "../world/page";
import { isPressable, kindOf } from "./controls";
import { backdropsIn, closeButton, isDialog, topLayer } from "./dialogs";
import { isSafeToPress, press } from "./press";
import { selectIn, withholding, type Area, type Probe } from "./probe";
import { addRule, cover, disarm, mark, markPanel, markSwitch, newName, stateInput, surfacesOf } from "./wiring";

interface Slide {
  thumbnail: HTMLElement;
  picture: string;
  caption: string[];
}

/** With more text than this, it is a dialog that has a picture. */
const longestCaption = 700;
const namesPicture = (address: string): boolean => /\.(png|jpe?g|gif|webp|avif|svg)([?#]|$)/i.test(address);
const resolved = (address: string): string => URL.parse(address, document.baseURI)?.href ?? "";
const plain = (markup: string): string => tidy(markup.replace(/<[^>]*>/g, " "));

function isInView(element: Element): boolean {
  const { left, right, width } = element.getBoundingClientRect();
  return width > 0 && left < innerWidth - 4 && right > 4 && isVisible(element);
}

function captionIn(root: HTMLElement): string[] {
  const lines = new Set<HTMLElement>();
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    if (!isText(node) || !parent || !/\p{L}/u.test(node.data) || parent.closest("button,svg,[role=button]")) continue;
    const line = lineage(parent).find((above) => getComputedStyle(above).display !== "inline");
    if (line && isInView(parent) && parent.offsetWidth > 2) lines.add(holds(root, line) ? line : parent);
  }
  const isCounter = (text: string) => /^\D{0,8}\d+\D{1,6}\d+$/.test(text);
  return [...new Set([...lines].map((line) => textOf(line)))].filter((text) => !isCounter(text));
}

/** What an open overlay shows, if that is mainly a picture. */
function readSlide(thumbnail: HTMLElement, roots: HTMLElement[]): Slide | undefined {
  const pictures = roots.flatMap((root) => [...root.querySelectorAll("img")]).filter(isInView);
  const area = (picture: HTMLElement) => picture.offsetWidth * picture.offsetHeight;
  const largest = pictures.reduce<HTMLImageElement | undefined>((a, b) => (a && area(a) > area(b) ? a : b), undefined);
  const link = thumbnail.closest("a")?.href ?? "";
  const picture = namesPicture(link) ? link : largest?.currentSrc || largest?.src;
  const caption = roots.flatMap(captionIn);
  const isDialogWithPicture = roots.some((root) => root.querySelector("form,table,ul a[href],p + p"));
  if (!picture || caption.join().length > longestCaption || (isDialogWithPicture && picture !== link)) return undefined;
  return { thumbnail, picture, caption };
}

/** The attributes on and around a thumbnail, by a name that is the same for each of a gallery. */
function attributesAround(thumbnail: HTMLElement): Map<string, string> {
  const parts = [thumbnail.querySelector("img"), ...lineage(thumbnail, 2)];
  const found = new Map<string, string>();
  for (const [i, part] of parts.entries())
    for (const { name, value } of part?.attributes ?? []) found.set(`${i} ${name}`, value);
  return found.set("figcaption", thumbnail.closest("figure")?.querySelector("figcaption")?.textContent ?? "");
}

/** Gives a way to read other thumbnails without pressing them, if this one's attributes explain all that it showed. */
function learnFrom({ thumbnail, picture, caption }: Slide): ((other: HTMLElement) => Slide | undefined) | undefined {
  const own = [...attributesAround(thumbnail)];
  const sources = own.filter(([, value]) => value && resolved(value) === picture).map(([name]) => name);
  const source = sources.find((name) => !name.endsWith(" src"));
  const lines = caption.map((line) => own.find(([, value]) => plain(value) === line)?.[0]);
  if (!source || lines.includes(undefined)) return undefined;
  return (other) => {
    const values = attributesAround(other);
    const address = values.get(source);
    // An attribute that the first one lacked may be a caption.
    if (!address || [...values].some(([name]) => / (data-|title)/.test(name) && !own.some(([had]) => had === name)))
      return undefined;
    const texts = lines.map((name) => plain(values.get(name ?? "") ?? ""));
    return { thumbnail: other, picture: resolved(address), caption: texts.filter(Boolean) };
  };
}

function addGallery(probe: Probe, slides: Slide[], { resolve }: Area): void {
  const inCopy = slides.map((slide) => ({ ...slide, thumbnail: resolve(slide.thumbnail) }));
  if (inCopy[0]) probe.found.additions.push({ near: inCopy[0].thumbnail, build: () => buildGallery(inCopy) });
}

/** Takes over a dialog that a control with no words opened, if it is a lightbox. */
export function recordLightbox(probe: Probe, control: HTMLElement, roots: HTMLElement[], area: Area): boolean {
  // A gallery that listens for its thumbnails is no thumbnail itself, and would cover them all.
  const pictures = [...control.querySelectorAll("img")];
  if (pictures.length > 1 && pictures.some((picture) => probe.tried.has(picture))) return true;
  const slide = textOf(control, 1) ? undefined : readSlide(control, roots);
  if (slide) addGallery(probe, [slide], area);
  return !!slide;
}

function findThumbnails(probe: Probe, area: Area): HTMLElement[] {
  if (!listened.pointer && !document.querySelector("img[onclick],a[onclick]")) return [];
  const thumbnails = selectIn(area, "img").flatMap((picture) => {
    const link = picture.closest<HTMLAnchorElement>("a[href]");
    if (link) return namesPicture(link.href) ? link : [];
    const isWide = picture.offsetWidth >= 48 && !picture.closest("button,label,summary");
    return isWide && (isPressable(picture) || /zoom-in|pointer/.test(getComputedStyle(picture).cursor)) ? picture : [];
  });
  const isUntried = (thumbnail: HTMLElement) => lineage(thumbnail, 3).every((part) => !probe.tried.has(part));
  return [...new Set(thumbnails)].filter((one) => isUntried(one) && probe.sight.shows(one) && isSafeToPress(one));
}

async function pressThumbnail(probe: Probe, thumbnail: HTMLElement): Promise<Slide | undefined> {
  const { revealed } = await probe.observe(press, thumbnail);
  if (guards.departure || !revealed.length) return undefined;
  const isOver = isDialog(revealed, backdropsIn(revealed), false);
  const slide = isOver ? readSlide(thumbnail, revealed) : undefined;
  await probe.close(thumbnail, revealed);
  return slide;
}

export async function tryPictures(probe: Probe, area: Area): Promise<void> {
  const galleries = new Map<string, { slides: Slide[]; read?: ReturnType<typeof learnFrom> }>();
  for (const thumbnail of findThumbnails(probe, area)) {
    const kind = `picture ${kindOf(thumbnail)}`;
    const gallery = galleries.get(kind) ?? { slides: [] };
    galleries.set(kind, gallery);
    let slide = gallery.read?.(thumbnail);
    if (!slide) {
      if (probe.failures.of(kind) > 0 || overdue()) continue;
      slide = await withholding(true, () => pressThumbnail(probe, thumbnail));
      probe.failures.note(kind, !!slide);
      if (slide) gallery.read = learnFrom(slide) ?? gallery.read;
    }
    if (!slide) continue;
    gallery.slides.push(slide);
    probe.tried.add(thumbnail);
  }
  for (const { slides } of galleries.values()) addGallery(probe, slides, area);
}

/** The main text if a box in it can lie over the whole window, so that captions count as part of it. */
function homeOf(thumbnail: HTMLElement): HTMLElement {
  const main = thumbnail.closest<HTMLElement>("main,article,[role=main]");
  const confines = (box: HTMLElement) => {
    const { transform, filter, contain, zIndex, containerType } = getComputedStyle(box);
    return `${transform} ${filter} ${contain} ${zIndex} ${containerType}` !== "none none none auto normal";
  };
  return main && !lineage(main).some(confines) ? main : document.body;
}

function arrow(input: HTMLInputElement | undefined, sign: string, side: string): HTMLElement[] {
  if (!input) return [];
  const style = `all:initial;position:fixed;top:calc(50% - 32px);${side}:0;padding:0 16px;cursor:pointer;background:#0006;color:#fff;font:40px/64px system-ui,sans-serif`;
  return [Object.assign(create("label", { for: input.id, style }), { textContent: sign })];
}

function buildGallery(all: Slide[]): void {
  const slides = all.filter(({ thumbnail }) => thumbnail.isConnected && thumbnail.getRootNode() === document);
  if (!slides[0]) return;
  const group = newName();
  const off = stateInput("radio", group, "×", true);
  const inputs = slides.map(({ caption }, i) => stateInput("radio", group, caption[0] ?? String(i + 1), true));
  const gallery = create("div", { style: "all:unset;display:contents" });
  homeOf(slides[0].thumbnail).append(gallery);
  gallery.append(off);
  const boxes = slides.map(({ thumbnail, picture, caption }, i) => {
    const box = create("div", {
      style: `position:fixed;inset:0;z-index:${topLayer};margin:0;padding:16px;width:auto;max-width:none;flex-direction:column;align-items:center;justify-content:center;gap:8px;background:#000e`,
    });
    markPanel(box, "lightbox");
    const style = "all:initial;position:relative;min-height:0;max-width:100%;object-fit:contain";
    box.append(
      create("label", { for: off.id, style: "all:initial;position:absolute;inset:0" }),
      create("img", { src: picture, alt: "", loading: "lazy", style }),
      ...caption.map((textContent) => {
        const style = "all:initial;position:relative;max-width:60em;color:#fff;font:16px/1.4 system-ui,sans-serif";
        return Object.assign(create("div", { style }), { textContent });
      }),
      ...arrow(inputs[i - 1], "‹", "left"),
      ...arrow(inputs[i + 1], "›", "right"),
      closeButton(off.id),
    );
    const input = inputs[i] ?? off;
    markSwitch(box, input);
    gallery.append(input, box);
    const holder = disarm(thumbnail);
    if (getComputedStyle(holder).display === "inline") holder.style.display = "inline-block";
    cover(surfacesOf(holder), { for: input.id });
    return box;
  });
  const shown = mark(...boxes);
  addRule(gallery, shown, { display: "none" });
  addRule(gallery, `input:checked + ${shown}`, { display: "flex" });
}
