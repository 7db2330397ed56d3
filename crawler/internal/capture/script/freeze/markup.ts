// Writes the document as HTML that parses back into the same tree.

import { create, isText, select, stylesOf } from "../dom";
import { loaded, restoreAddress } from "../steps/load";
import { shadowRoots } from "../world/changes";
import { withBlobsSaved } from "./blobs";

const blocks =
  "div,p,ul,ol,dl,pre,table,section,article,aside,header,footer,nav,figure,blockquote,form,hr,details,h1,h2,h3,h4,h5,h6";
const looks = (
  "display margin-top margin-right margin-bottom margin-left padding-top padding-right padding-bottom padding-left color " +
  "background-color font-family font-size font-weight font-style line-height text-align text-decoration-line"
).split(" ");

/** A script can nest what the parser would take apart, as a div in a p. The outer element takes another name and keeps its looks. */
function renameUnparsable(): void {
  const outers = new Map<Element, "div" | "span">();
  for (const inner of select(`p :is(${blocks})`)) {
    const outer = inner.parentElement?.closest("p,button,object,foreignObject,td");
    if (outer?.localName === "p" && !(inner.localName === "table" && document.compatMode === "BackCompat"))
      outers.set(outer, "div");
  }
  for (const inner of select("button button,form form"))
    outers.set(inner.parentElement?.closest(inner.localName) ?? inner, "div");
  for (const inner of select("a a")) outers.set(inner, "span");
  const plans = [...outers]
    .filter(([old]) => old instanceof HTMLElement)
    .map(([old, name]) => ({ old, name, styles: stylesOf(old, looks) }));
  for (const { old, name, styles } of plans) {
    const renamed = create(name);
    for (const attribute of old.attributes) renamed.setAttributeNode(attribute.cloneNode() as Attr);
    for (const [property, value] of Object.entries(styles)) renamed.style.setProperty(property, value);
    renamed.append(...old.childNodes);
    old.replaceWith(renamed);
  }
}

/** A page that changed its own address wrote its links and pictures for the new one. */
function resolveAgainstOwnAddress(): void {
  const folder = (address: string) => address.replace(/[?#].*/, "").replace(/[^/]*$/, "");
  if (folder(loaded.address) === folder(loaded.asked) || document.querySelector("base[href]")) return;
  for (const link of select<HTMLAnchorElement>("a[href]:not([href^='#'])"))
    if (link instanceof HTMLAnchorElement) link.setAttribute("href", link.href);
  for (const picture of select<HTMLImageElement>("img[src]:not([srcset])"))
    picture.setAttribute("src", picture.currentSrc || picture.src);
}

function doctype(): string {
  const type = document.doctype;
  if (!type) return document.compatMode === "BackCompat" ? "" : "<!DOCTYPE html>";
  const ids = type.publicId
    ? ` PUBLIC "${type.publicId}"${type.systemId && ` "${type.systemId}"`}`
    : type.systemId && ` SYSTEM "${type.systemId}"`;
  const written = `<!DOCTYPE ${type.name}${ids}>`;
  // A doctype that came too late, or was broken, left the page in quirks mode; XHTML is never in it.
  const mode = new DOMParser().parseFromString(written, "text/html").compatMode;
  return mode === document.compatMode ? written : mode === "BackCompat" ? "<!DOCTYPE html>" : "";
}

/** Moves an XHTML page to a document that is written as HTML. */
function asHTML(root: HTMLElement): HTMLElement {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_CDATA_SECTION);
  const sections: CDATASection[] = [];
  while (walker.nextNode()) sections.push(walker.currentNode as CDATASection);
  for (const section of sections) section.replaceWith(section.data);
  return document.implementation.createHTMLDocument().adoptNode(root);
}

function write(root: HTMLElement, roots: ShadowRoot[]): string {
  if (!roots.length) return root.outerHTML;
  const shell = (root.cloneNode() as HTMLElement).outerHTML;
  // Slots that a script assigned have been given names.
  const inside = root
    .getHTML({ shadowRoots: roots })
    .replace(/(<template shadowrootmode=[^>]*) shadowrootslotassignment="manual"/g, "$1");
  return `${shell.slice(0, -"</html>".length)}${inside}</html>`;
}

export function serialize(): Promise<string> {
  for (const dead of select("noscript,script:not([type='application/ld+json' i])")) dead.remove();
  for (const data of select("script")) data.textContent = data.textContent.replace(/<(?=\/script|!--)/gi, "\\u003c");
  // The parser drops a newline at the start of these.
  for (const { firstChild } of select("pre,textarea,listing"))
    if (firstChild && isText(firstChild) && firstChild.data.startsWith("\n")) firstChild.insertData(0, "\n");
  renameUnparsable();
  restoreAddress();
  resolveAgainstOwnAddress();
  if (loaded.title && document.title !== loaded.title) document.title = loaded.title;
  const start = doctype();
  const roots = shadowRoots();
  const root = document.contentType === "text/html" ? document.documentElement : asHTML(document.documentElement);
  return withBlobsSaved(start + write(root, roots));
}
