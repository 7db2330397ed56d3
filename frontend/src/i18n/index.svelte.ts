import languages from "virtual:languages";
import { systemLanguages } from "../api/launch";
import { choose, translate, type Language, type MessageKey, type Values, type Words } from "./catalogue";
import { formatDay, formatDuration, formatMoment, formatSize } from "./format";

export { plain, formatAddress as shortAddress } from "./format";
export { languages, type MessageKey };

let words = $state.raw<Words>();
let wanted: Language | undefined;

/** Loads the language that a setting names, and shows it unless another has been asked for meanwhile. */
export async function setLanguage(setting = "system") {
  const language = (wanted = choose(languages, setting === "system" ? systemLanguages : [setting]));
  const loaded = await language.load();
  if (language === wanted) words = loaded.default;
}

export const locale = () => words?.locale ?? "en";
export const direction = () => words?.direction ?? "ltr";
export const t = (key: MessageKey, values?: Values) => (words ? translate(words, key, values) : key);
export const number = (value: number) => value.toLocaleString(locale());
export const list = (items: string[]) => new Intl.ListFormat(locale()).format(items);
export const size = (bytes: number) => formatSize(bytes, locale());
export const duration = (seconds: number) => formatDuration(seconds, locale());
export const day = (time: string) => formatDay(time, locale());
export const moment = (time: string) => formatMoment(time, locale());
