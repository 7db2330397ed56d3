// Words in the main languages. Roles, structure and what a control is seen to do come first; these decide the rest.

import type english from "../../../../wording/languages/en.json";
import { choose, type Table, translate, type Values } from "../../../../wording/script/translate";
import { pattern, recipe } from "../recipe";

/** Chinese, Japanese and Korean words need no space beside them. */
const wordStart = "(?<![a-zà-ÿа-яё])";
const wordEnd = "(?![a-zà-ÿа-яё])";
const words = (name: string) => pattern(name, wordStart, wordEnd);

/** What no click of ours may risk, even though only GET can leave the page. */
export const soundsHarmful = words("harmful");

/** Those of the harmful words that are also common in headings, as in "Where to buy". */
export const withoutMildWords = (text: string): string =>
  text.replace(new RegExp(`${wordStart}(?:${recipe.patterns.mild})${wordEnd}`, "giu"), "");

/** Asks for more of the same list. */
export const asksForMore = pattern("asksForMore");
/** Opens something that is folded away. */
export const opens = words("opens");
export const meansNext = words("meansNext");
export const meansPrevious = words("meansPrevious");
export const aboutConsent = pattern("aboutConsent");
export const answersConsent = pattern("answersConsent");
/** Asks the visitor to subscribe, sign up or install. */
export const solicits = pattern("solicits");
export const saysLoading = pattern("saysLoading", "^\\W*", "[^\\p{L}]*$");

export const meansClose = words("meansClose");
export const namesTheme = words("namesTheme");

type Key = keyof typeof english.savedPage;

/** The catalogue, which the program puts before this script. */
declare const sitekeepWords: [Table<Key>, ...Table<Key>[]];

/** What is added to a page is in the page's language, whatever the person's is. */
function say(key: Key, values?: Values): string {
  const lang = document.documentElement.lang || (/\p{Script=Han}/u.test(document.title) ? "zh" : "");
  return translate(choose(sitekeepWords, [lang]), key, values);
}

export const onlineWords = (): string => say("playOnline");
export const closeWords = (): string => say("close");
export const lostTextWords = (): string => say("lostText");
export const moreRowsWords = (count: number): string => say("moreRows", { count });
