import type { Schema } from "../api/client";
import { t } from "../i18n/index.svelte";

const sorts = { wiki: "aWiki", blog: "aBlog", forum: "aForum", code: "aCodeHost", manual: "aManual" } as const;

/** "A MediaWiki with 52 articles". */
export function describePlatform({ name, sort, count, whole }: Schema<"PreviewPlatform">): string {
  const site = t(sorts[sort], { name });
  if (count === 0) return site;
  if (sort === "forum" || sort === "code") return t(whole ? "withThreads" : "withThreadsOrMore", { site, count });
  return t(whole ? "withArticles" : "withArticlesOrMore", { site, count });
}
