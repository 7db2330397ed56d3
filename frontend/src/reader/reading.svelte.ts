import { api, at, type Schema, type Site } from "../api/client";
import { app } from "../shell/app.svelte";
import { runCommand } from "../shell/commands.svelte";
import { copyText } from "../shell/desktop";
import { saveFile } from "../shell/saveFile";
import { dialogs } from "../shell/dialogs.svelte";
import { router } from "../shell/router.svelte";
import type { ReadRoute } from "../shell/routes";
import { commandFor } from "../shell/shortcuts";
import { t } from "../i18n/index.svelte";
import { toasts } from "../ui/toasts.svelte";
import type { AppMessage, Found, Heading, PageMessage } from "./protocol";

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
  fraction = $state(0);
  found = $state.raw<Found>();
  /** Counts the pages that have become ready for messages. */
  loads = $state(0);
  send: (message: AppMessage) => void = () => {};

  #visit?: Visit;
  #saving?: number;

  constructor(readonly site: Site) {}

  open = (url: string) => router.go({ screen: "read", site: this.site.id, url });

  arrive(visit: Visit) {
    this.#visit = visit;
    [this.address, this.title] = [visit.place.url, visit.place.title];
    [this.headings, this.heading, this.fraction] = [[], "", 0];
    if (!visit.route.url) {
      router.scroll ??= lastPlace(this.site)?.scroll;
      router.amend({ ...visit.route, url: visit.place.url });
    }
    this.#keepPlace();
  }

  receive = (message: PageMessage) => {
    switch (message.type) {
      case "loaded":
        return this.#settle(message.headings);
      case "scrolled":
        [this.fraction, this.heading] = [message.fraction, message.heading];
        if (this.#visit?.route !== router.route && router.route.screen === "read") return; // the next page is on its way
        router.scroll = message.fraction;
        return this.#keepPlace();
      case "jumped":
        router.scroll = message.fromFraction;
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
    }
  };

  #settle(headings: Heading[]) {
    const [fraction, terms] = [router.scroll, this.#visit?.route.terms];
    this.headings = headings;
    this.send({ type: "zoom", factor: app.settings.zoom });
    if (terms?.length) this.send({ type: "highlight", terms, scroll: fraction === undefined });
    if (fraction !== undefined) this.send({ type: "scrollTo", fraction });
    this.loads++;
  }

  #keepPlace() {
    if (!this.#visit?.place.saved || this.#visit.route.capture) return;
    const place = { url: this.address, scroll: router.scroll ?? 0 };
    lastPlaces[this.site.id + this.site.createdAt] = place;
    clearTimeout(this.#saving);
    // Losing a place is not worth interrupting someone's reading for.
    const save = () => api.PATCH("/api/sites/{site}", { ...at(this.site.id), body: { place } }).catch(() => {});
    this.#saving = window.setTimeout(() => void save(), 500);
  }
}
