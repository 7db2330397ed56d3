import type english from "../../../crawler/wording/languages/en.json";
import type { Table } from "../../../crawler/wording/script/translate";

export { choose, translate, type Values } from "../../../crawler/wording/script/translate";

export type MessageKey = keyof typeof english.app;
export type Words = Table<MessageKey>;

export interface Language {
  tag: string;
  /** In the language itself. */
  name: string;
  load: () => Promise<{ default: Words }>;
}
