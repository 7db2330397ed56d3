import { api, at, attempt, type Schema } from "../api/client";

export class Bookmarks {
  all = $state.raw<Schema<"Bookmark">[]>([]);

  constructor(readonly site: string) {
    void this.#take(attempt(api.GET("/api/sites/{site}/bookmarks", at(site))));
  }

  has(url: string) {
    return this.all.some((bookmark) => bookmark.url === url);
  }

  toggle(url: string, title: string) {
    const request = this.has(url)
      ? api.DELETE("/api/sites/{site}/bookmarks", at(this.site, { url }))
      : api.POST("/api/sites/{site}/bookmarks", { ...at(this.site), body: { url, title } });
    return this.#take(attempt(request));
  }

  async #take(reply: Promise<Schema<"Bookmarks"> | undefined>) {
    this.all = (await reply)?.bookmarks ?? this.all;
  }
}
