// Rows that the server sent and a script took out of the page are put back.

import { childrenOf, create, select } from "../dom";
import { servedMarkup } from "../world/host";
import { overdue, page } from "../world/page";
import { moreRowsWords } from "./words";

let parsed: Promise<Document> | undefined;

const served = (): Promise<Document> =>
  (parsed ??= servedMarkup().then((markup) => new DOMParser().parseFromString(markup, "text/html")));

const keyOf = (row: Element): string => row.textContent.replace(/\s+/g, "");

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

/** `counts` says how many elements of some names the server sent, so that most pages need no comparing. */
export async function restoreServedRows(counts: Record<string, number>): Promise<void> {
  const lacks = ([name, count]: [string, number]) => document.getElementsByTagName(name).length + leastMissing <= count;
  if (!document.body || !Object.entries(counts).some(lacks)) return;
  const text = keyOf(document.body);
  const sent = await served();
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
