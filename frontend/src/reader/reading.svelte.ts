import { api, at, type Schema, type Site } from "../api/client";
import { t } from "../i18n/index.svelte";
import { app } from "../shell/app.svelte";
import { runCommand } from "../shell/commands.svelte";
import { copyText } from "../shell/desktop";
import { dialogs } from "../shell/dialogs.svelte";
import { router } from "../shell/router.svelte";
import type { ReadRoute } from "../shell/routes";
import { saveFile } from "../shell/saveFile";
import { commandFor } from "../shell/shortcuts";
import { toasts } from "../ui/toasts.svelte";
import { pageOf } from "./contents";
import { Marks } from "./marks.svelte";
import type { AppMessage, Found, Heading, PageMessage, Selected, Spot } from "./protocol";
import { isFramed } from "./viewer";

/** One arrival at an address. */
export interface Visit {
  route: ReadRoute;
  place: Schema<"Location">;
}

// The stream may be slower to tell of the last place than a person is to come back to it.
const lastPlaces: Record<string, Schema<"Place">> = {};
export const lastPlace = (site: Site) => lastPlaces[site.id + site.createdAt] ?? site.place;

/** The page that is being read, as its frame reports it. */
export class Reading {
  address = $state("");
  title = $state("");
  headings = $state.raw<Heading[]>([]);
  heading = $state("");
  spot = $state.raw<Spot>({ scroll: 0 });
  selected = $state.raw<Selected>();
  found = $state.raw<Found>();
  /** The highlights of this page whose text is not in it. */
  lost = $state.raw<number[]>([]);
  /** Counts the pages that have become ready for messages. */
  loads = $state(0);
  send: (message: AppMessage) => void = () => {};
  readonly marks: Marks;

  /** The address of the copy on show, which the one asked for may only lead to. */
  #page = $state("");
  #visit = $state.raw<Visit>();
  #bookmarkId = $state<number>();
  #awaitingStatus: (() => void)[] = [];
  #saving?: number;

  constructor(readonly site: Site) {
    this.marks = new Marks(site.id);
  }

  get pageMarks() {
    return this.marks.all.filter(({ page, url }) => [pageOf(page), pageOf(url)].includes(this.#page));
  }

  /** The bookmark at the present place. */
  get bookmark() {
    return this.#isFramed ? this.marks.find(this.#bookmarkId) : this.pageMarks[0];
  }

  open = (url: string) => router.go({ screen: "read", site: this.site.id, url });

  arrive(visit: Visit) {
    this.#visit = visit;
    [this.address, this.#page, this.title] = [visit.place.url, pageOf(visit.place.url), visit.place.title];
    [this.headings, this.heading, this.spot, this.lost] = [[], "", { scroll: 0 }, []];
    [this.selected, this.#bookmarkId, this.#awaitingStatus] = [undefined, undefined, []];
    if (!visit.route.url) {
      const last = lastPlace(this.site);
      router.spot ??= last && { scroll: last.scroll, anchor: last.anchor };
      router.amend({ ...visit.route, url: visit.place.url });
    }
    this.#keepPlace({ scroll: 0, ...router.spot });
  }

  async toggleBookmark() {
    if (!this.#visit?.place.saved) return;
    await this.#freshStatus();
    if (this.bookmark) await this.marks.remove(this.bookmark);
    else await this.marks.add({ kind: "bookmark", url: this.#page, title: this.title, ...this.spot });
  }

  async highlight(withNote: boolean) {
    await this.#freshStatus();
    if (!this.selected) return toasts.show({ text: t("selectToHighlight") });
    const [{ anchor }, { scroll }] = [this.selected, this.spot];
    const mark = await this.marks.add({ kind: "highlight", url: this.#page, title: this.title, anchor, scroll });
    if (mark) this.send({ type: "unselect" });
    if (withNote) this.marks.editing = mark;
  }

  receive = (message: PageMessage) => {
    switch (message.type) {
      case "loaded":
        this.#page = pageOf(message.address);
        this.title ||= message.title;
        return this.#settle(message.headings);
      case "status":
        [this.spot, this.heading, this.selected] = [message.spot, message.heading, message.selected];
        this.#bookmarkId = message.bookmark;
        for (const resume of this.#awaitingStatus.splice(0)) resume();
        if (this.#visit?.route !== router.route && router.route.screen === "read") return; // the next page is on its way
        router.spot = message.spot;
        return this.#keepPlace(message.spot);
      case "jumped":
        router.spot = message.from;
        this.address = message.address;
        return router.record({
          screen: "read",
          site: this.site.id,
          url: message.address,
          capture: this.#visit?.route.capture,
        });
      case "navigate":
        return this.open(message.address);
      case "saveFile":
        return void saveFile(message.address, message.name);
      case "outside":
        return toasts.show({
          text: t("otherProgram"),
          action: { label: t("copyLink"), run: () => copyText(message.address.replace(/^(mailto|tel):/, "")) },
        });
      case "search":
        return void (dialogs.open = { kind: "search", query: message.query });
      case "key":
        return void runCommand(commandFor(message), "keys");
      case "found":
        return void (this.found = message);
      case "marked":
        return void (this.lost = message.lost);
      case "chose":
        return void (this.marks.editing = this.marks.find(message.mark));
    }
  };

  get #isFramed() {
    return !!this.#visit && isFramed(this.#visit.place);
  }

  /** The frame reports only so often, and a key may be quicker. */
  async #freshStatus() {
    if (!this.#isFramed) return;
    this.send({ type: "report" });
    await new Promise<void>((resume) => this.#awaitingStatus.push(resume));
  }

  #settle(headings: Heading[]) {
    const [spot, terms] = [router.spot, this.#visit?.route.terms];
    this.headings = headings;
    this.send({ type: "zoom", factor: app.settings.zoom });
    if (terms?.length) this.send({ type: "terms", terms });
    if (spot || terms?.length) this.send({ type: "goTo", ...spot });
    this.loads++;
  }

  #keepPlace(spot: Spot) {
    if (!this.#visit?.place.saved || this.#visit.route.capture) return;
    const place = { url: this.address, ...spot };
    if (JSON.stringify(place) === JSON.stringify(lastPlaces[this.site.id + this.site.createdAt])) return;
    lastPlaces[this.site.id + this.site.createdAt] = place;
    clearTimeout(this.#saving);
    // Losing a place is not worth interrupting someone's reading for.
    const save = () => api.PATCH("/api/sites/{site}", { ...at(this.site.id), body: { place } }).catch(() => {});
    this.#saving = window.setTimeout(() => void save(), 500);
  }
}
