import { api, attempt, type Schema } from "../api/client";
import type { paths } from "../api/schema";
import { router } from "../shell/router.svelte";
import { noFilters } from "./filters";
import { anchorOf } from "./marks";

type Hit = Schema<"Hit">;
type Request = NonNullable<paths["/api/search"]["get"]["parameters"]["query"]>;

/** The search that was made last. It is there when the box opens again, and its results can be stepped through in the reader. */
class LastSearch {
  query = $state("");
  filters = noFilters();
  /** Whether it was widened from the site in view to all. */
  everywhere = false;
  isFollowed = $state(false);
  total = $state(0);
  #hits = $state.raw<Hit[]>([]);
  #request: Request = {};

  /** Which of its results is being read, or -1. */
  readonly index = $derived.by(() => {
    const { route } = router;
    if (!this.isFollowed || route.screen !== "read") return -1;
    return this.#hits.findIndex(({ site, url }) => site === route.site && url === route.url);
  });

  follow(request: Request, hits: Hit[], total: number, hit: Hit) {
    [this.#request, this.#hits, this.total, this.isFollowed] = [request, hits, total, true];
    open(hit);
  }

  async step(by: 1 | -1) {
    const wanted = this.index + by;
    if (wanted === this.#hits.length && wanted < this.total) {
      const more = await attempt(api.GET("/api/search", { params: { query: { ...this.#request, offset: wanted } } }));
      if (more && wanted === this.#hits.length) this.#hits = [...this.#hits, ...more.hits];
    }
    const hit = this.#hits[wanted];
    if (hit) open(hit);
  }
}

function open(hit: Hit) {
  const anchor = anchorOf(hit.snippet, hit.marks ?? []);
  router.go({ screen: "read", site: hit.site, url: hit.url, terms: hit.terms }, anchor && { anchor });
}

export const lastSearch = new LastSearch();
