import { systemLanguages } from "../api/launch";
import { formatDay, formatDuration, formatMoment, formatSize } from "./format";
import { messages, type MessageKey } from "./messages";
import { chooseLanguage, localeOf, translate, type Language, type Values } from "./translate";

export { formatAddress as shortAddress } from "./format";
export { plain } from "./translate";
export type { MessageKey };

let language = $state(chooseLanguage(systemLanguages));

export function setLanguage(chosen: Language | undefined) {
  language = chosen ?? chooseLanguage(systemLanguages);
}

export const locale = () => localeOf(language);
export const t = (key: MessageKey, values?: Values) => translate(messages[key], language, values);
export const number = (value: number) => value.toLocaleString(locale());
export const list = (items: string[]) => new Intl.ListFormat(locale()).format(items);
export const size = (bytes: number) => formatSize(bytes, language);
export const duration = (seconds: number) => formatDuration(seconds, language);
export const day = (time: string) => formatDay(time, language);
export const moment = (time: string) => formatMoment(time, language);
