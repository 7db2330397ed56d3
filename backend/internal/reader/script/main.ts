// The only script that runs in a saved page: it is the app's eyes and hands there.
import { Finder, highlightTerms } from "./find";
import { watchKeys } from "./keys";
import { watchLinks, watchSearchBoxes } from "./links";
import { Place } from "./place";
import type { AppMessage, PageMessage } from "./protocol";

function start(script: HTMLOrSVGScriptElement): void {
  const { app = "", root = "", address = "", saved } = script.dataset;
  const tell = (message: PageMessage): void => {
    parent.postMessage(message, app);
  };
  const place = new Place(address, tell);
  const finder = new Finder();

  const watched = new WeakSet<Document>();
  const watch = (page: Document | null): void => {
    if (!page || watched.has(page)) return;
    watched.add(page);
    finder.forget();
    watchLinks(page, root, place, tell);
    watchSearchBoxes(page, tell);
    watchKeys(page, tell);
    // A page's frames run no script of their own.
    const watchFrames = (): void => {
      for (const frame of page.querySelectorAll<HTMLIFrameElement>("iframe, frame, object"))
        watch(frame.contentDocument);
    };
    page.addEventListener("load", watchFrames, true);
    watchFrames();
  };
  watch(document);

  addEventListener("message", (event: MessageEvent<AppMessage>) => {
    if (event.source !== parent || event.origin !== app) return;
    const message = event.data;
    switch (message.type) {
      case "find":
        tell({ type: "found", ...finder.find(message.text, message.step) });
        break;
      case "highlight": {
        const first = highlightTerms(message.terms);
        if (first && message.scroll !== false) place.show(first);
        break;
      }
      case "scrollTo":
        if (message.fragment) place.goTo(message.fragment);
        else place.restore(message.fraction ?? 0);
        break;
      case "zoom":
        place.zoom(message.factor);
        break;
    }
  });

  document.addEventListener("DOMContentLoaded", () => {
    tell({
      type: "loaded",
      address: place.address(),
      title: document.title,
      headings: place.headings(),
      saved: saved === "true",
    });
  });
}

// frameElement is set only inside another saved page, whose helper looks after this one.
if (document.currentScript && parent !== window && !frameElement) start(document.currentScript);
