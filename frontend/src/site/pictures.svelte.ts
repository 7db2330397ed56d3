import { SvelteMap } from "svelte/reactivity";
import { api, at, call, type Site } from "../api/client";

/** Pictures of start pages, as blob addresses. One is fetched at a time, since each may need the browser. */
class Pictures {
  readonly bySite = new SvelteMap<string, string>();
  #asked: Record<string, string> = {};
  #queue = Promise.resolve();

  want(site: Site) {
    const edition = site.state === "done" ? `${site.updatedAt} ${site.updates}` : (this.#asked[site.id] ?? "early");
    if (site.pages === 0 || this.#asked[site.id] === edition) return;
    this.#asked[site.id] = edition;
    this.#queue = this.#queue.then(() => this.#fetch(site.id));
  }

  async #fetch(id: string) {
    const request = api.GET("/api/sites/{site}/picture", { ...at(id), parseAs: "blob" });
    const picture = await call(request).catch(() => undefined); // the site's initial stands in
    if (!picture?.size) return;
    URL.revokeObjectURL(this.bySite.get(id) ?? "");
    this.bySite.set(id, URL.createObjectURL(picture));
  }
}

export const pictures = new Pictures();
