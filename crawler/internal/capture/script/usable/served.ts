// What the server sent, and a script took out of the page, is put back.

import { childrenOf, create, isElement, isText, select, textOf } from "../dom";
import { loaded } from "../steps/load";
import { dismissed } from "../steps/overlays";
import { shadowRoots } from "../world/changes";
import { servedMarkup } from "../world/host";
import { overdue, page, warn } from "../world/page";
import { findLosses, unread } from "./losses";
import { putBack } from "./putback";
import { moreRowsWords } from "./words";

let parsed: Promise<Document> | undefined;

const served = (): Promise<Document> =>
  (parsed ??= servedMarkup().then((markup) => new DOMParser().parseFromString(markup, "text/html")));

const keyOf = (row: Element): string =>
  (row.querySelector(unread) ? textOf(row, Infinity) : row.textContent).replace(/\s+/g, "");

/** The list in the server's markup that some rows came from. */
async function sourceOf(rows: HTMLElement[]): Promise<HTMLElement[]> {
  const keys = new Set(rows.map(keyOf));
  const alike = [...(await served()).querySelectorAll(CSS.escape(rows[0]?.localName ?? "tr"))];
  const list = alike.find((row) => keys.has(keyOf(row)))?.parentElement;
  const sent = list ? childrenOf(list) : [];
  return sent.filter((row) => keys.has(keyOf(row))).length >= keys.size * 0.8 ? sent : [];
}

/** The others of the list that some rows came from. */
export async function missingRows(rows: HTMLElement[]): Promise<HTMLElement[]> {
  const keys = new Set(rows.map(keyOf));
  return (await sourceOf(rows)).filter((row) => !keys.has(keyOf(row))).map((row) => document.importNode(row, true));
}

/** Rows fewer than this may have gone for a reason. */
const leastMissing = 3;

/** A little of what the server sent, so that most pages need no comparing. */
export interface Summary {
  /** How many elements of some names it had. */
  counts: Record<string, number>;
  /** Evenly spaced bits of its text. */
  samples: string[];
}

/** All the page's text but that of scripts, whose data may repeat what is lost. It visits few nodes. */
function textOfPage(): string {
  const holdsUnread = new Set<Node>();
  for (let at of select(unread) as (Node | null)[])
    for (; at && !holdsUnread.has(at); at = at.parentNode) holdsUnread.add(at);
  const read = (node: Node): string => {
    if (!holdsUnread.has(node)) return isElement(node) || isText(node) ? node.textContent : "";
    return isElement(node) && node.matches(unread) ? "" : [...node.childNodes].map(read).join("");
  };
  return (
    [document, ...shadowRoots()].flatMap((root) => [...root.childNodes].map(read)).join("") +
    dismissed.map(read).join("")
  );
}

/** One sample that is gone is a date or a counter. Two in a row may be more. */
function lacksText(samples: string[], text: string): boolean {
  let from = 0;
  let lackedLast = false;
  return samples.some((sample) => {
    let at = text.indexOf(sample, from);
    if (at < 0) at = text.indexOf(sample);
    if (at < 0 && lackedLast) return true;
    lackedLast = at < 0;
    if (at >= 0) from = at;
    return false;
  });
}

export async function restoreServed(summary?: Summary): Promise<void> {
  if (!summary || document.body?.localName === "frameset") return;
  const lacks = ([name, count]: [string, number]) => document.getElementsByTagName(name).length + leastMissing <= count;
  const lacksRows = Object.entries(summary.counts).some(lacks);
  const text = textOfPage();
  if (!lacksRows && !lacksText(summary.samples, text)) return;
  const sent = await served();
  // A framework that fails takes all that it was given, which may be the whole document.
  const root = document.firstElementChild ?? document.appendChild(create("html"));
  if (!document.body) root.append(create("body"));
  if (lacksRows) restoreRows(sent, text.replace(/\s+/g, ""));
  // At a route after "#", the server's text is that of another page.
  if (/#!?\//.test(loaded.asked)) return;
  const losses = findLosses(sent, [document.body, ...shadowRoots()], dismissed);
  if (!losses.texts.length && !losses.links.length) return;
  putBack(losses);
  page.reworked = true;
  if (losses.isMost) warn("text_taken");
}

function restoreRows(sent: Document, text: string): void {
  for (const list of sent.querySelectorAll<HTMLElement>(
    ":has(> :nth-child(5)):not(head,body,select,p,pre,code,noscript *)",
  )) {
    if (overdue()) return;
    const rows = childrenOf(list);
    const [first] = rows;
    if (!first || rows.some((row) => row.localName !== first.localName) || text.includes(keyOf(list))) continue;
    const missing = rows.filter((row) => !text.includes(keyOf(row)));
    const kept = new Set(rows.filter((row) => !missing.includes(row)).map(keyOf));
    if (missing.length < leastMissing || kept.size < 2) continue;
    const home = select(CSS.escape(first.localName)).find((row) => kept.has(keyOf(row)))?.parentElement;
    // Where a script has rewritten rows, there are as many as before.
    if (!home || home.childElementCount + missing.length > rows.length || home.closest("nav,[role=navigation]"))
      continue;
    addFold(home, missing);
  }
}

/** The rows go in a closed fold after their list, which thus looks as the script left it. */
function addFold(list: HTMLElement, rows: HTMLElement[]): void {
  const table = list.closest("table");
  const outer = list.matches("tbody") && table ? table : list;
  const shell = outer.cloneNode() as HTMLElement;
  shell.removeAttribute("id");
  if (outer === table && table.tHead) shell.append(table.tHead.cloneNode(true));
  (outer === list ? shell : shell.appendChild(create("tbody"))).append(
    ...rows.map((row) => document.importNode(row, true)),
  );
  const fold = create("details");
  fold.append(Object.assign(create("summary"), { textContent: moreRowsWords(rows.length) }), shell);
  outer.after(fold);
  page.reworked = true;
}
