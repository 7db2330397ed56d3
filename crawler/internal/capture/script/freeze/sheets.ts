// Style rules and fonts that exist only in the browser's memory, written out as CSS.

import { create, select } from "../dom";
import { shadowRoots } from "../world/changes";
import { makeFile } from "../world/host";
import { page } from "../world/page";
import { watchGetter, wrap } from "../world/patch";
import { withBlobsSaved } from "./blobs";

const changed = new WeakSet<CSSStyleSheet>();
/** What the page wrote. A rule's cssText drops what this browser does not know, and garbles shorthands with var(). */
const sources = new WeakMap<CSSRule | CSSStyleSheet, string>();
/** Rules whose style the page has held, with their text at that time. */
const handled = new Map<CSSRule, string>();
const fonts = new WeakMap<FontFace, string | ArrayBuffer>();

/** A sheet that several roots adopt becomes a file of its own from this length. */
const worthSharing = 500;

function touch(owner: CSSStyleSheet | CSSRule): void {
  let sheet = owner instanceof CSSRule ? owner.parentStyleSheet : owner;
  for (let rule = owner instanceof CSSRule ? owner : null; rule; rule = rule.parentRule) sources.delete(rule);
  for (; sheet; sheet = sheet.parentStyleSheet) {
    changed.add(sheet);
    sources.delete(sheet);
  }
}

export function installSheets(): void {
  wrap(CSSStyleSheet.prototype, "insertRule", (call, sheet, [text]) => {
    const index = call();
    touch(sheet);
    const rule = sheet.cssRules[index];
    if (rule && /}\s*$/.test(text)) sources.set(rule, text);
    return index;
  });
  for (const name of ["deleteRule", "addRule", "removeRule"] as const)
    wrap(CSSStyleSheet.prototype, name, (call, sheet) => (touch(sheet), call()));
  for (const name of ["insertRule", "deleteRule"] as const)
    wrap(CSSGroupingRule.prototype, name, (call, rule) => (touch(rule), call()));
  for (const name of ["replace", "replaceSync"] as const) {
    wrap(CSSStyleSheet.prototype, name, (call, sheet, [text]) => (sources.set(sheet, String(text)), call()));
  }
  watchGetter(CSSStyleRule.prototype, "style", (rule) => handled.has(rule) || handled.set(rule, rule.cssText));
  window.FontFace = new Proxy(FontFace, {
    construct(target, args: [string, string | BufferSource], derived) {
      const face = Reflect.construct(target, args, derived) as FontFace;
      const [, source] = args;
      const bytes = ArrayBuffer.isView(source)
        ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
        : undefined;
      fonts.set(
        face,
        typeof source === "string" ? source : (bytes ?? new Uint8Array(source as ArrayBuffer)).slice().buffer,
      );
      return face;
    },
  });
}

async function textOfSheet(sheet: CSSStyleSheet): Promise<string> {
  const whole = sources.get(sheet);
  if (whole !== undefined) return whole;
  const parts: string[] = [];
  for (const rule of sheet.cssRules) {
    const imported =
      rule instanceof CSSImportRule && rule.styleSheet && changed.has(rule.styleSheet)
        ? await fileOfSheet(rule.styleSheet)
        : "";
    parts.push(
      imported ? rule.cssText.replace(/url\(".*?"\)/, `url("${imported}")`) : (sources.get(rule) ?? rule.cssText),
    );
  }
  return parts.join("\n");
}

async function fileOfSheet(sheet: CSSStyleSheet): Promise<string> {
  const text = await textOfSheet(sheet);
  // With no address inside, one file serves every page.
  const base = /url\(|@import|image-set\(/i.test(text) ? (sheet.href ?? document.baseURI) : "";
  return makeFile((await withBlobsSaved(text)) || " ", "text/css", base);
}

export function styleElement(css: string): HTMLStyleElement {
  const style = create("style");
  style.textContent = css.replace(/<\/(?=style)/gi, "<\\/");
  return style;
}

async function freezeOwnedSheets(): Promise<void> {
  for (const owner of select<HTMLStyleElement | HTMLLinkElement>("style,link[rel~=stylesheet i]")) {
    const { sheet } = owner;
    const isLink = owner instanceof HTMLLinkElement;
    if (!sheet || !(sheet.disabled || changed.has(sheet))) continue;
    page.reworked = true;
    if (sheet.disabled) {
      owner.remove();
    } else if (isLink) {
      const file = await fileOfSheet(sheet);
      if (file) owner.href = file;
    } else {
      owner.textContent = styleElement(await textOfSheet(sheet)).textContent;
    }
  }
}

/** Adopted sheets come after all others, in their own order. */
async function freezeAdoptedSheets(): Promise<void> {
  const roots = [document, ...shadowRoots()];
  const uses = new Map<CSSStyleSheet, number>();
  for (const sheet of roots.flatMap((root) => [...root.adoptedStyleSheets]))
    uses.set(sheet, (uses.get(sheet) ?? 0) + 1);
  const written = new Map<CSSStyleSheet, Element>();
  for (const [sheet, count] of uses) {
    if (sheet.disabled) continue;
    const text = await textOfSheet(sheet);
    const file = count > 1 && text.length > worthSharing ? await fileOfSheet(sheet) : "";
    const element = file ? create("link", { rel: "stylesheet", href: file }) : styleElement(text);
    if (sheet.media.length) element.setAttribute("media", sheet.media.mediaText);
    written.set(sheet, element);
    page.reworked = true;
  }
  for (const root of roots) {
    const elements = [...root.adoptedStyleSheets].flatMap((sheet) => written.get(sheet)?.cloneNode(true) ?? []);
    if (elements.length) homeForStyles(root).append(...elements);
  }
}

/** Where a style comes last, and so wins, yet is least likely to upset :last-child. */
export function homeForStyles(root: Document | ShadowRoot): ParentNode {
  if (root instanceof ShadowRoot) return root;
  return (root.body?.querySelector("style,link[rel~=stylesheet i]") ? root.body : root.head) ?? root.documentElement;
}

async function freezeFonts(): Promise<void> {
  const rules: string[] = [];
  const faces: FontFace[] = [];
  document.fonts.forEach((face) => faces.push(face));
  for (const face of faces) {
    const source = fonts.get(face);
    if (source === undefined || face.status === "error") continue;
    const src = typeof source === "string" ? source : `url("${await makeFile(source, "")}")`;
    const family = face.family.replace(/^["']|["']$/g, "").replace(/["\\]/g, "\\$&");
    rules.push(
      `@font-face{font-family:"${family}";src:${src};font-style:${face.style};font-weight:${face.weight};font-stretch:${face.stretch};` +
        `unicode-range:${face.unicodeRange};font-feature-settings:${face.featureSettings};font-display:${face.display}}`,
    );
  }
  if (!rules.length) return;
  page.reworked = true;
  homeForStyles(document).append(styleElement(rules.join("\n")));
}

export async function freezeSheets(): Promise<void> {
  for (const [rule, text] of handled) if (rule.cssText !== text) touch(rule);
  await freezeOwnedSheets();
  await freezeAdoptedSheets();
  await freezeFonts();
}
