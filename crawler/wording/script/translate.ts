// How the interface and the scripts in pages read the catalogue. It agrees with the Go beside it.

/** A string, or one for each plural form, which the value "count" chooses from. */
export type Message = string | ({ other: string } & Partial<Record<Intl.LDMLPluralRule, string>>);
export type Values = Record<string, string | number>;

/** One section of one language. */
export interface Table<Key extends string> {
  tag: string;
  locale: string;
  direction: "ltr" | "rtl";
  messages: Record<Key, Message>;
}

function likely(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag.replace(/_/g, "-")).maximize();
  } catch {
    return undefined;
  }
}

/** The first of a person's languages that is spoken, in the nearest script and region, or else the first one spoken. */
export function choose<Spoken extends { tag: string }>(
  spoken: readonly [Spoken, ...Spoken[]],
  preferred: readonly string[],
): Spoken {
  for (const tag of preferred) {
    const wanted = likely(tag);
    if (!wanted || /^und\b/i.test(tag)) continue;
    const distance = ({ tag }: Spoken) =>
      2 * Number(likely(tag)?.script !== wanted.script) + Number(likely(tag)?.region !== wanted.region);
    const same = spoken.filter(({ tag }) => tag.split("-")[0] === wanted.language);
    const [nearest] = same.sort((a, b) => distance(a) - distance(b));
    if (nearest) return nearest;
  }
  return spoken[0];
}

export function translate<Key extends string>(table: Table<Key>, key: Key, values: Values = {}): string {
  const { locale, direction } = table;
  const message: Message = table.messages[key];
  const text =
    typeof message === "string"
      ? message
      : (message[new Intl.PluralRules(locale).select(Number(values["count"]))] ?? message.other);
  return text.replace(/\{(\w+)\}/g, (whole, name: string) => {
    const value = values[name] ?? whole;
    if (typeof value === "number") return value.toLocaleString(locale);
    // Isolated, an address or a title keeps its own order inside a sentence that runs from right to left.
    return direction === "rtl" && value ? `\u2068${value}\u2069` : value;
  });
}
