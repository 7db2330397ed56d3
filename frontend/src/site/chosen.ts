import type { Site } from "../api/client";
import { list, shortAddress, t } from "../i18n/index.svelte";
import { prefixFolder } from "../save/choice.svelte";
import { asTicks } from "../save/sections";

const kindNames = { pictures: "kindPictures", media: "kindMedia", documents: "kindDocuments" } as const;

function describeScope({ options, startUrl }: Site) {
  const folder = prefixFolder(options);
  if (options.scope === "page") return t("scopePage");
  if (folder) return t("sectionAt", { folder: shortAddress(folder) });
  return t(options.scope === "site" || new URL(startUrl).pathname === "/" ? "scopeSite" : "scopeSection");
}

/** A site's choices in a line. */
export function describeChoices(site: Site): string {
  const { sections, include, exclude, leaveOut = [], maxPages, maxDepth } = asTicks(site.options);
  const ticked = (wanted: boolean) =>
    Object.keys(sections)
      .filter((path) => path !== "/" && sections[path] === wanted)
      .map(shortAddress);
  const without = [...ticked(false), ...exclude, ...leaveOut.map((kind) => t(kindNames[kind]))];
  const [only, but] = sections["/"] === false ? [[...ticked(true), ...include], []] : [include, ticked(true)];
  return [
    describeScope(site),
    only.length > 0 && t("choiceOnly", { names: list(only) }),
    without.length > 0 && t("choiceWithout", { names: list(without) }),
    but.length > 0 && t("choiceBut", { names: list(but) }),
    maxPages && t("choiceMostPages", { count: maxPages }),
    maxDepth && t("clicksAway", { count: maxDepth }),
  ]
    .filter(Boolean)
    .join(" · ");
}
