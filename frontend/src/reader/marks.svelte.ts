import { api, at, attempt, call, type Schema } from "../api/client";
import { t } from "../i18n/index.svelte";
import { router } from "../shell/router.svelte";
import { saveFile } from "../shell/saveFile";
import { toasts } from "../ui/toasts.svelte";

export type Mark = Schema<"Mark">;

export const openMark = ({ site, url, anchor, scroll }: Mark) =>
  // One that knows no place within its page goes by its address's fragment.
  router.go({ screen: "read", site, url }, anchor || scroll ? { anchor, scroll } : undefined);

/** A site's bookmarks and highlights. */
export class Marks {
  all = $state.raw<Mark[]>([]);
  /** The highlight whose note is being written. */
  editing = $state.raw<Mark>();

  constructor(readonly site: string) {
    void attempt(api.GET("/api/sites/{site}/marks", at(site))).then(this.#take);
  }

  find = (id: number | undefined) => this.all.find((mark) => mark.id === id);

  async add(body: Schema<"NewMark">) {
    const reply = await attempt(api.POST("/api/sites/{site}/marks", { ...at(this.site), body }));
    this.#take(reply);
    return this.find(reply?.added);
  }

  /** Throws if it fails, so that what was written stays on screen. */
  async setNote({ id }: Mark, note: string) {
    this.#take(await call(api.PATCH("/api/sites/{site}/marks/{mark}", { ...this.#at(id), body: { note } })));
  }

  async remove({ id, kind, url, title, anchor, scroll, note, createdAt }: Mark) {
    const reply = await attempt(api.DELETE("/api/sites/{site}/marks/{mark}", this.#at(id)));
    this.#take(reply);
    const undo = { label: t("undo"), run: () => this.add({ kind, url, title, anchor, scroll, note, createdAt }) };
    if (reply) toasts.show({ text: t(kind === "bookmark" ? "bookmarkRemoved" : "highlightRemoved"), action: undo });
  }

  async exportNotes() {
    const notes = await attempt(api.GET("/api/sites/{site}/notes", at(this.site)));
    if (notes) await saveFile(`data:text/markdown;charset=utf-8,${encodeURIComponent(notes.markdown)}`, notes.name);
  }

  #at = (mark: number) => ({ params: { path: { site: this.site, mark } } });
  #take = (reply: Schema<"Marks"> | undefined) => void (this.all = reply?.marks ?? this.all);
}
