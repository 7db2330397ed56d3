import type english from "../../../crawler/wording/languages/en.json";
import { choose, type Table, translate, type Values } from "../../../crawler/wording/script/translate";

type Key = keyof typeof english.searchPage;

// The page holds the language that it was exported in, or else all of them.
const spoken = JSON.parse(document.getElementById("words")?.textContent ?? "") as [Table<Key>, ...Table<Key>[]];

export const language = choose(spoken, navigator.languages);
export const say = (key: Key, values?: Values): string => translate(language, key, values);
