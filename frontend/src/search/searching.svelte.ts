import { api, attempt, call } from "../api/client";
import { Load } from "../api/load.svelte";
import { app } from "../shell/app.svelte";
import { noFilters, withFilters } from "./filters";

const limit = 30;

/** The hits for a query that is still being typed, a page at a time. */
export class Searching {
  query = $state("");
  /** Empty for every site. */
  site = $state("");
  filters = $state(noFilters());
  /** The query with its filters, as it is sent. */
  readonly text = $derived(withFilters(this.query, this.filters));
  readonly first = new Load(async (signal) => {
    const query = { q: this.text, site: this.site, sort: this.filters.sort || undefined, limit, typing: true };
    if (!query.q.trim()) return undefined;
    return { query, ...(await call(api.GET("/api/search", { params: { query }, signal }))) };
  }).follow(() => app.state?.indexing === undefined);

  #fetching = false;
  hits = $derived(this.first.value?.hits ?? []);

  /** Fetches more once the hits in hand are nearly used up. */
  async reach(index: number) {
    const results = this.first.value;
    const offset = this.hits.length;
    if (!results || this.#fetching || index < offset || offset >= results.total) return;
    this.#fetching = true;
    const more = await attempt(api.GET("/api/search", { params: { query: { ...results.query, offset } } }));
    this.#fetching = false;
    if (more?.hits.length && results === this.first.value) this.hits = [...this.hits, ...more.hits];
  }
}
