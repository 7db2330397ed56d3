// Finds the text and links of the server's page that scripts have taken away, and that were meant to be read.

import { create, isElement, isText, lineage, namesOf, tidy } from "../dom";
import { pattern } from "../recipe";
import { loaded } from "../steps/load";
import { aboutConsent, answersConsent } from "./words";

// Sizes are in letters.
/** The least run of text that counts, where it has left a gap and where other text has come instead. */
const leastEmptied = 160;
const leastReplaced = 600;
const shortestProse = 80;
/** A label shorter than this is on the page somewhere anyway. */
const shortestTelling = 20;
const longestNotice = 1500;
const leastLinks = 5;

export const unread = "script,style,noscript";
const blockTags =
  "body,div,p,li,dt,dd,tr,pre,h1,h2,h3,h4,h5,h6,section,article,main,blockquote,figcaption,caption,summary,address";
/** What was never the page's reading matter. */
const beside =
  `${unread},template,svg,iframe,object,canvas,video,audio,noframes,select,textarea,button,dialog,[popover],` +
  "[hidden],[aria-hidden=true],[aria-busy=true],[role=dialog],[role=alertdialog],[role=alert],[role=status],[role=tooltip]";
const furniture =
  "nav,aside,[role=navigation],[role=banner],[role=contentinfo],:is(header,footer):not(main *,article *,section *)";
const namesMaker = pattern("consentMakers");
const namesStandIn = pattern("standInNames", "\\b", "\\b");

/** Words, and the characters of scripts that have no spaces. */
const wordsIn = (text: string): string[] =>
  text.toLowerCase().match(/[\u0e00-\u0eff\u3040-\u9fff]|(?:(?![\u0e00-\u0eff\u3040-\u9fff])[\p{L}\p{M}\p{N}])+/gu) ??
  [];
const sizeOf = (words: string[]): number => words.reduce((sum, word) => sum + Math.max(2, word.length), 0);
const pairsOf = (words: string[]): string[] => words.map((word, i) => `${words[i - 1] ?? ""} ${word}`);

function textsIn(root: Node, found: Text[] = []): Text[] {
  for (let node = root.firstChild; node; node = node.nextSibling) {
    if (isText(node)) found.push(node);
    else if (isElement(node) && !node.matches(unread)) textsIn(node, found);
  }
  return found;
}

const join = (texts: Text[]): string => texts.map(({ data }) => data).join(" ");
const wordsUnder = (roots: Node[]): string[] => wordsIn(join(roots.flatMap((root) => textsIn(root))));

/** A paragraph, a row or the like. One that is neither kept nor lost goes with those around it. */
interface Block {
  box: Element;
  texts: Text[];
  size: number;
  fate?: "kept" | "lost";
}

function blocksOf(body: HTMLElement): Block[] {
  const blocks: Block[] = [];
  for (const text of textsIn(body)) {
    const box = text.parentElement?.closest(blockTags) ?? body;
    const last = blocks.at(-1);
    if (last?.box === box) last.texts.push(text);
    else if (/\S/.test(text.data)) blocks.push({ box, texts: [text], size: 0 });
  }
  return blocks;
}

const countPictures = (root: ParentNode): number => root.querySelectorAll("svg,canvas,img,iframe").length;

/** A template or a formula is there to be replaced. Text that was misread can't be compared. */
const isSource = (text: string): boolean =>
  /\{[{%]|\$\{|\$\$|\\[a-z([]|\ufffd/.test(text) ||
  (text.match(/[{}[\]<>=|_^]/g)?.length ?? 0) * 25 > tidy(text).length;

/** If scripts have drawn something, a listing that is gone is taken for its source. */
function judge(blocks: Block[], present: string[], hasDrawn: boolean): void {
  const pairs = new Set(pairsOf(present));
  const letters = present.join("");
  for (const block of blocks) {
    const text = join(block.texts);
    const words = wordsIn(text);
    block.size = sizeOf(words);
    const known = pairsOf(words).filter((pair) => pairs.has(pair));
    if (known.length * 2 > words.length || letters.includes(words.join("")))
      block.fate = block.size < shortestTelling ? undefined : "kept";
    else if (block.box.closest("pre") ? !hasDrawn : !isSource(text)) block.fate = "lost";
  }
}

/** A placeholder or a notice, which a script is right to take away. */
function isStandIn(box: Element): boolean {
  const names = namesOf(box);
  if (!names.trim() || box.matches("main,article,h1,h2,h3,h4,h5,h6") || box.querySelector("main,article")) return false;
  return namesMaker(names) || (namesStandIn(names) && sizeOf(wordsUnder([box])) < longestNotice);
}

function consentNoticeAround(button: Element): Element | undefined {
  if (button.textContent.length > 60 || !answersConsent(button.textContent)) return undefined;
  const box = lineage(button, 3).find((above) => aboutConsent(above.textContent.replace(button.textContent, "")));
  return box && box.textContent.length < longestNotice && !box.querySelector("h1,main,article") ? box : undefined;
}

/** Leaves only what a reader would have come for. */
function prune(body: HTMLElement): void {
  for (const button of body.querySelectorAll("button,a[href='#'],a[onclick]")) {
    const notice = consentNoticeAround(button);
    if (notice !== body) notice?.remove();
  }
  for (const part of body.querySelectorAll(beside)) part.remove();
  for (const part of body.querySelectorAll<HTMLElement>("[class],[id],[style]"))
    if (part.isConnected && (/display:\s*none/i.test(part.getAttribute("style") ?? "") || isStandIn(part)))
      part.remove();
}

/** Asks the page's styles whether they would have shown a box, by trying empty ones with the same names. */
function wouldShow(box: Element): boolean {
  const shells = lineage(box)
    .filter((part) => !part.matches("html,body"))
    .map(({ id, className }) => create("div", { id, class: className }));
  shells.reduceRight<Element>((outer, shell) => outer.appendChild(shell), document.body);
  const shows = shells.every((shell) => getComputedStyle(shell).display !== "none");
  shells.at(-1)?.remove();
  return shows;
}

const total = (blocks: Block[]): number => blocks.reduce((sum, { size }) => sum + size, 0);
const lostIn = (blocks: Block[]): Block[] => blocks.filter(({ fate }) => fate === "lost");

function runsOf(blocks: Block[]): Block[][] {
  const runs: Block[][] = [[]];
  for (const block of blocks) {
    if (block.fate === "kept") runs.push([]);
    else runs.at(-1)?.push(block);
  }
  return runs.filter((run) => total(lostIn(run)) >= leastEmptied);
}

function isWorthKeeping(run: Block[]): boolean {
  const lost = lostIn(run);
  const asksForScripts = total(lost) < leastReplaced && /javascript/i.test(join(run.flatMap(({ texts }) => texts)));
  const longest = lost.reduce((a, b) => (b.size > a.size ? b : a));
  return !asksForScripts && wouldShow(longest.box);
}

/** Where an address in the server's markup leads, whatever address the page has given itself since. */
export function resolveServed(address: string, sent: Document): string {
  const base = URL.parse(sent.head.querySelector("base[href]")?.getAttribute("href") ?? "", loaded.asked);
  return URL.parse(address, base ?? loaded.asked)?.href ?? address;
}

export const labelOfLink = (link: Element): string =>
  tidy(link.textContent) || tidy(link.querySelector("img")?.getAttribute("alt"));

/** A link is still there if its address or its label is. Those that gave way to as many others were only renewed. */
function lostLinks(links: Element[], roots: ParentNode[], sent: Document): Element[] {
  const present = roots.flatMap((root) => [...root.querySelectorAll("a")]);
  const pictures = roots.flatMap((root) => [...root.querySelectorAll("img")]);
  const known = new Set([...present.flatMap((a) => [a.href, labelOfLink(a)]), ...pictures.map(({ src }) => src)]);
  known.delete("");
  const lost = links.filter((link) => {
    const written = link.getAttribute("href") ?? "";
    const address = resolveServed(written, sent);
    const isGone = /^https?:/.test(address) && !/^(#|$)/.test(written) && !known.has(address);
    known.add(address);
    return isGone && !known.has(labelOfLink(link));
  });
  return lost.length >= leastLinks ? lost.filter(wouldShow) : [];
}

export interface Losses {
  /** Nodes of the server's page. */
  texts: Text[];
  links: Element[];
  /** Whether most of the page has gone, and little has come instead. */
  isMost: boolean;
}

/** `roots` hold all that the copy has, and `dismissed` what was taken out on purpose. `sent` is used up. */
export function findLosses(sent: Document, roots: ParentNode[], dismissed: Element[]): Losses {
  const shown = wordsUnder(roots);
  const sentPairs = new Set(pairsOf(wordsUnder([sent.body])));
  const shownPairs = pairsOf(shown);
  const gained = sizeOf(shown.filter((_, i) => !sentPairs.has(shownPairs[i] ?? "")));
  const countLinks = (root: ParentNode) => root.querySelectorAll("a[href]:not(noscript *)").length;
  const fewerLinks = [...roots, ...dismissed].reduce((left, root) => left - countLinks(root), countLinks(sent));
  const hasDrawn = roots.reduce((sum, root) => sum + countPictures(root), 0) > countPictures(sent);

  prune(sent.body);
  const everyLink = [...sent.body.querySelectorAll("a[href]")];
  for (const part of sent.body.querySelectorAll(furniture)) if (!part.querySelector("main,h1")) part.remove();
  const blocks = blocksOf(sent.body);
  judge(blocks, [...shown, ...wordsUnder(dismissed)], hasDrawn);

  let runs = runsOf(blocks).filter(isWorthKeeping);
  const lost = total(lostIn(runs.flat()));
  const isReplaced = gained * 2 > lost;
  // Under another title or in another language, the page has become the one that it was meant to be.
  const isSamePage = sent.title === loaded.title && sent.documentElement.lang === document.documentElement.lang;
  const prose = (run: Block[]) => total(lostIn(run).filter(({ size }) => size >= shortestProse));
  if (isReplaced) runs = runs.filter((run) => isSamePage && prose(run) >= leastReplaced);
  const isMost = !isReplaced && lost * 2 > total(blocks);

  const wanted = isMost ? everyLink : everyLink.filter((link) => link.isConnected);
  const links = fewerLinks >= leastLinks ? lostLinks(wanted, [...roots, ...dismissed], sent) : [];
  const texts = runs.flat().flatMap((block) => block.texts);
  return { texts, links: links.length >= leastLinks && fewerLinks * 2 > links.length ? links : [], isMost };
}
