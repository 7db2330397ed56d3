export const siteTabs = ["summary", "changes", "options"] as const;

export interface SiteRoute {
  screen: "site";
  site: string;
  tab?: (typeof siteTabs)[number];
}

export interface ReadRoute {
  screen: "read";
  site: string;
  /** Where reading left off, if absent. */
  url?: string;
  /** Words to mark in the page. */
  terms?: string[];
  /** An earlier copy of the page. */
  capture?: number;
}

export type Route = { screen: "library" } | { screen: "settings" } | SiteRoute | ReadRoute;

export function href(route: Route): string {
  if (route.screen === "library") return "#/";
  if (route.screen === "settings") return "#/settings";
  const query = new URLSearchParams({ site: route.site });
  if (route.screen === "site" && route.tab) query.set("tab", route.tab);
  if (route.screen === "read") {
    if (route.url) query.set("url", route.url);
    if (route.capture) query.set("capture", String(route.capture));
    route.terms?.forEach((term) => query.append("term", term));
  }
  return `#/${route.screen}?${query}`;
}

export function parseRoute(hash: string): Route {
  const [screen, search] = hash.slice(2).split("?", 2);
  const query = new URLSearchParams(search);
  const site = query.get("site");
  if (screen === "settings") return { screen };
  if (screen === "site" && site) return { screen, site, tab: siteTabs.find((tab) => tab === query.get("tab")) };
  if (screen === "read" && site) {
    const capture = Number(query.get("capture")) || undefined;
    return { screen, site, url: query.get("url") ?? undefined, terms: query.getAll("term"), capture };
  }
  return { screen: "library" };
}
