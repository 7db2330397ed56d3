import type { Site } from "../api/client";
import { changeOptions } from "./actions";

/** Lifts the size limit for one file, or for all with "*". The site then fetches what it left out. */
export const getAnyway = (site: Site, address: string) =>
  changeOptions(site, { anySize: [...new Set([...(site.options.anySize ?? []), address])] });
