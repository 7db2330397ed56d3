// Text and links that scripts took from the server's page go back in as plain markup, which no style of the site hides.

import { commonAncestor, create, force, isElement, isText, isVisible, lineage } from "../dom";
import { recipe } from "../recipe";
import { labelOfLink, resolveServed, type Losses } from "./losses";
import { lostTextWords } from "./words";

const plainTags =
  "p,div,h1,h2,h3,h4,h5,h6,ul,ol,li,dl,dt,dd,table,caption,thead,tbody,tfoot,tr,th,td,blockquote,pre,figure,figcaption," +
  "hr,br,img,a,b,strong,i,em,u,s,del,ins,sub,sup,code,kbd,q,ruby,rt";
const boxTags = "main,article,section,header,footer,form,fieldset,details,summary,address,center,body";

function plainShell(model: Element): HTMLElement {
  const name = model.matches(plainTags) ? model.localName : model.matches(boxTags) ? "div" : "span";
  const shell = create(name as "span");
  for (const attribute of ["href", "src", ...recipe.lazy.sources]) {
    const address = model.getAttribute(attribute);
    if (address && model.matches("a,img"))
      shell.setAttribute(attribute, address.startsWith("#") ? address : resolveServed(address, model.ownerDocument));
  }
  for (const attribute of ["alt", "lang", "dir", "colspan", "rowspan", "start"])
    if (model.hasAttribute(attribute)) shell.setAttribute(attribute, model.getAttribute(attribute) ?? "");
  if (model.id && !document.getElementById(model.id)) shell.id = model.id;
  if (name === "img") shell.style.maxWidth = "100%";
  return shell;
}

/** Copies some texts with the markup around them, and the pictures between them. `copied` is told of each element. */
function plainCopy(texts: Text[], top: Element, copied: Set<Element>): Node[] {
  const wanted = new Set<Node>(texts);
  const holders = new Set(texts.flatMap(({ parentElement }) => (parentElement ? lineage(parentElement) : [])));
  let inRun = false;
  const copy = (node: Node): Node[] => {
    if (isText(node) && /\S/.test(node.data)) inRun = wanted.has(node);
    if (isText(node)) return inRun ? [new Text(node.data)] : [];
    if (!isElement(node)) return [];
    if (!holders.has(node) && /\S/.test(node.textContent)) inRun = false;
    if (!holders.has(node) && !inRun) return [];
    const shell = plainShell(node);
    copied.add(node);
    for (const child of node.childNodes) shell.append(...copy(child));
    return [shell];
  };
  return copy(top);
}

function listOf(links: Element[]): HTMLElement {
  const list = create("ul");
  for (const link of links) {
    const plain = plainShell(link);
    plain.textContent = labelOfLink(link) || link.getAttribute("href");
    list.appendChild(create("li")).append(plain);
  }
  return list;
}

/** The box of the copy that is plainly the same as one of the server's page. */
function counterpartOf(model: Element): HTMLElement | undefined {
  if (!model.matches("div,main,article,section,td")) return undefined;
  const names = model.id
    ? `#${CSS.escape(model.id)}`
    : [...model.classList].map((name) => `.${CSS.escape(name)}`).join("");
  const [only, other] = document.querySelectorAll<HTMLElement>(model.localName + names);
  const isKnown = names || model.matches("main,article");
  return isKnown && only && !other && !only.shadowRoot && isVisible(only) ? only : undefined;
}

/** They go in a fold at the end of the box that they came from. It is open if the page has little else. */
export function putBack({ texts, links, isMost }: Losses): void {
  const places = texts.length ? texts.flatMap(({ parentElement }) => parentElement ?? []) : links;
  const common = commonAncestor([places[0], places.at(-1)].filter((place) => !!place));
  if (!common) return;
  const fold = create("details", { style: "display:block;clear:both;min-width:0;margin:1em 0;padding:0 1em" });
  fold.open = isMost;
  const copied = new Set<Element>();
  fold.append(
    Object.assign(create("summary"), { textContent: lostTextWords() }),
    ...plainCopy(texts, (common.matches("tr,tbody") && common.closest("table")) || common, copied),
  );
  const others = links.filter((link) => !copied.has(link));
  if (others.length) fold.append(listOf(others));
  const home = lineage(common).map(counterpartOf).find(Boolean) ?? document.body;
  home.append(fold);
  for (const box of lineage(home))
    if (/hidden|clip/.test(getComputedStyle(box).overflowY) && box.scrollHeight > box.clientHeight + 8)
      force(box, { "overflow-y": "auto" });
}
