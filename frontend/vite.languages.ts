import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vitest/config";
import type { Language, Words } from "./src/i18n/catalogue";

const folder = join(import.meta.dirname, "../crawler/wording/languages");
const listId = "virtual:languages";

type File = Pick<Language, "name"> & Pick<Words, "locale" | "direction"> & { app: Words["messages"] };
const read = (tag: string) => JSON.parse(readFileSync(join(folder, `${tag}.json`), "utf8")) as File;

/** Every language, English first. */
export function tags(): string[] {
  const all = readdirSync(folder).flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
  return ["en", ...all.filter((tag) => tag !== "en").sort()];
}

/** The interface's section of a language. English stands in for a message that it lacks. */
export function wordsOf(tag: string): Words {
  const { locale, direction, app } = read(tag);
  return { tag, locale, direction, messages: { ...read("en").app, ...app } };
}

/** Makes a short list of the catalogue's languages, and a chunk of each that is loaded only when it is used. */
export const languages: Plugin = {
  name: "languages",
  resolveId: (id) => (id.startsWith(listId) ? `\0${id}` : undefined),
  load(id) {
    if (!id.startsWith(`\0${listId}`)) return;
    const [, tag] = id.split("/");
    if (tag) return `export default JSON.parse(${JSON.stringify(JSON.stringify(wordsOf(tag)))});`;
    const entry = (tag: string) =>
      `{ tag: "${tag}", name: ${JSON.stringify(read(tag).name)}, load: () => import("${listId}/${tag}") }`;
    return `export default [${tags().map(entry).join()}];`;
  },
};
