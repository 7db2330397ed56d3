// Writes the style rules by which a site's other theme differs, so that they apply while a checkbox is on.

import { realFetch } from "../world/host";
import { within } from "../world/page";
import { attributesOf } from "./snapshot";

export const darkInput = "sitekeep-theme";
const on = `:root:has(#${darkInput}:checked)`;
/** It adds nothing to a selector's weight. */
const whileOn = `:where(${on},${on} *)`;

export interface ThemeState {
  attributes: Map<HTMLElement, string[]>;
  sheets: Set<CSSStyleSheet>;
}

export function themeState(): ThemeState {
  const applies = (sheet: CSSStyleSheet) => !sheet.disabled && matchMedia(sheet.media.mediaText || "all").matches;
  const isWaiting = ({ ownerNode }: CSSStyleSheet) =>
    ownerNode instanceof Element && ownerNode.matches("[rel~=alternate]");
  const sheets = [...document.styleSheets].filter((sheet) => applies(sheet) && !isWaiting(sheet));
  const boxes = [document.documentElement, document.body];
  return { attributes: new Map(boxes.map((box) => [box, attributesOf(box)])), sheets: new Set(sheets) };
}

/** A class or attribute of the root or the body, as selectors write it. */
interface Token {
  pattern: RegExp;
  owner: HTMLElement;
}

const quoted = (text: string): string => text.replace(/[^\w-]/g, "\\$&");

/** The tokens in one list of attributes that are not in another. */
function tokensOnlyIn(owner: HTMLElement, these: string[], those: string[]): Token[] {
  const sources = (pairs: string[]) =>
    pairs.flatMap((name, i) => {
      const value = pairs[i + 1] ?? "";
      if (i % 2 || name === "style") return [];
      if (name === "class") return value.split(/\s+/).flatMap((one) => (one ? `\\.${quoted(one)}(?![\\w\\\\-])` : []));
      return [`\\[${quoted(name)}[~*^]?="${quoted(value)}"\\]`, `\\[${quoted(name)}\\]`];
    });
  const others = sources(those);
  return sources(these).flatMap((source) =>
    others.includes(source) ? [] : { pattern: new RegExp(source, "g"), owner },
  );
}

function splitList(selectors: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const [piece] of selectors.matchAll(/\\.|"[^"]*"|./gs)) {
    if (piece === "(") depth++;
    if (piece === ")") depth--;
    if (piece === "," && !depth) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim());
}

const guard = (selector: string): string => selector.replace(/(?<!\\)::|$/, (end) => whileOn + end);

class RuleWriter {
  constructor(
    private readonly gained: Token[],
    private readonly lost: Token[],
    /** Set for a sheet that the theme turned on, all of whose rules count. */
    private readonly whole: boolean,
  ) {}

  write(rules: CSSRuleList): string {
    let css = "";
    for (const rule of rules) {
      if (rule instanceof CSSStyleRule) css += this.styleRule(rule);
      else if (rule instanceof CSSImportRule && rule.styleSheet) css += this.write(readable(rule.styleSheet) ?? none());
      else if (rule instanceof CSSGroupingRule) {
        const inner = this.write(rule.cssRules);
        if (inner) css += `${rule.cssText.slice(0, rule.cssText.indexOf("{"))}{${inner}}\n`;
      }
    }
    return css;
  }

  private styleRule(rule: CSSStyleRule): string {
    const names = (tokens: Token[], text: string) => tokens.some(({ pattern }) => text.search(pattern) >= 0);
    const all = [...this.gained, ...this.lost];
    if (!this.whole && !names(all, rule.selectorText)) {
      const nested = rule.cssRules.length ? this.write(rule.cssRules) : "";
      return nested && `${rule.selectorText}{${nested}}\n`;
    }
    const body = rule.cssText.slice(rule.selectorText.length);
    let css = "";
    for (const selector of splitList(rule.selectorText)) {
      const negated = selector.match(/:not\([^()]*\)/g)?.join() ?? "";
      const isLost = names(this.gained, negated) || (names(this.lost, selector) && !names(this.lost, negated));
      if (isLost) css += this.undo(rule, selector);
      else if (this.whole || names(all, selector)) css += `${guard(this.asIfPressed(selector))}${body}\n`;
    }
    return css;
  }

  /** Makes a selector match the unpressed page as it now matches the pressed one. Each token keeps its weight. */
  private asIfPressed(selector: string): string {
    for (const { pattern, owner } of this.gained)
      selector = selector.replace(pattern, `:where(${owner.localName}):not(.sitekeep-none)`);
    for (const { pattern } of this.lost) selector = selector.replace(pattern, ".sitekeep-none");
    return selector;
  }

  /** A rule of the first theme cannot be turned off, so it is overruled by what now holds in its place. */
  private undo(rule: CSSStyleRule, selector: string): string {
    let now = selector;
    for (const { pattern, owner } of this.lost) now = now.replace(pattern, `:where(${owner.localName})`);
    for (const { pattern } of this.gained) now = now.replace(pattern, ".sitekeep-none");
    const element = now.includes("&") ? null : document.querySelector(now.replace(/::.*/, "") || "*");
    if (!element) return /^(none)?$/.test(rule.style.display) ? "" : `${guard(selector)}{display:none}\n`;
    const style = getComputedStyle(element, /::.*/.exec(now)?.[0]);
    const declarations = [...rule.style].map((name) => `${name}:${style.getPropertyValue(name) || "initial"}`);
    return `${guard(selector)}{${declarations.join(";")}}\n`;
  }
}

const none = (): CSSRuleList => new CSSStyleSheet().cssRules;

function readable(sheet: CSSStyleSheet): CSSRuleList | undefined {
  try {
    return sheet.cssRules;
  } catch {
    return undefined; // it is another host's
  }
}

/** A library's host lets any page fetch its sheets, though a page that only links to one may not read it. */
async function rulesOf(sheet: CSSStyleSheet): Promise<CSSRuleList> {
  const own = readable(sheet);
  if (own || !sheet.href) return own ?? none();
  const copy = new CSSStyleSheet();
  copy.replaceSync(
    (await within(
      3000,
      realFetch(sheet.href).then((reply) => reply.text()),
    )) ?? "",
  );
  return copy.cssRules;
}

/** Call it while the other theme shows. */
export async function rulesForDark(before: ThemeState): Promise<string> {
  const gained: Token[] = [];
  const lost: Token[] = [];
  let inline = "";
  for (const [owner, then] of before.attributes) {
    gained.push(...tokensOnlyIn(owner, attributesOf(owner), then));
    lost.push(...tokensOnlyIn(owner, then, attributesOf(owner)));
    // What the page then has is stated outright, whichever way it came about.
    const style = getComputedStyle(owner);
    const names = [
      "color",
      "background-color",
      "color-scheme",
      ...[...owner.style].filter((name) => name.startsWith("--")),
    ];
    inline += `${guard(owner.localName)}{${names.map((name) => `${name}:${style.getPropertyValue(name)}!important`).join(";")}}\n`;
  }
  let css = "";
  for (const sheet of document.styleSheets) {
    if (sheet.disabled || !matchMedia(sheet.media.mediaText || "all").matches) continue;
    const isAlternate = sheet.ownerNode instanceof Element && sheet.ownerNode.matches("[rel~=alternate]");
    if (isAlternate && gained.length) continue;
    const rules = new RuleWriter(gained, lost, !before.sheets.has(sheet)).write(await rulesOf(sheet));
    const absolute = (whole: string, address: string) =>
      /^(data:|#)/.test(address) ? whole : `url("${URL.parse(address, sheet.href ?? document.baseURI)?.href ?? ""}")`;
    css += rules.replace(/url\("([^"\\]*)"\)/g, absolute);
  }
  return css + inline;
}
