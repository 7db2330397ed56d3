export type Language = "en" | "zh";

/** English, then Simplified Chinese. English may give "singular|plural", chosen by {count}. */
export type Message = readonly [english: string, chinese: string];
export type Values = Record<string, string | number>;

export const localeOf = (language: Language) => (language === "zh" ? "zh-CN" : "en");

/** The first of a person's languages that Sitekeep speaks. */
export function chooseLanguage(preferred: readonly string[]): Language {
  const known = preferred.find((tag) => /^(en|zh)\b/i.test(tag));
  return known?.toLowerCase().startsWith("zh") ? "zh" : "en";
}

export function translate(message: Message, language: Language, values: Values = {}): string {
  const [one = "", many = one] = message[language === "zh" ? 1 : 0].split("|");
  return (values.count === 1 ? one : many).replace(/\{(\w+)\}/g, (whole, name: string) => {
    const value = values[name] ?? whole;
    return typeof value === "number" ? value.toLocaleString(localeOf(language)) : value;
  });
}

/** A backend message without its technical tail, such as "(HTTP 403)" or a cause in lower case, which is for details views. */
export function plain(message: string): string {
  return message.replace(/\s*[(（](?:HTTP\b|Crawl-delay|[a-z])[^()（）]*[)）]$/, "");
}
