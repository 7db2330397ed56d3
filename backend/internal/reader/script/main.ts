// The only script that runs in a saved page: it is the app's eyes and hands there.
import { Finder, markTerms } from "./find";
import { watchKeys } from "./keys";
import { watchLinks, watchSearchBoxes } from "./links";
import { Marks, Selecting } from "./marks";
import { showDefaultSubtitles } from "./moment";
import { currentHeading, readHeadings } from "./outline";
import { PdfView } from "./pdf";
import { Place } from "./place";
import { printPage } from "./print";
import type { AppMessage, Heading, PageMessage } from "./protocol";
import { Content } from "./text";

interface Settings {
  app: string;
  root: string;
  address: string;
}

class Helper {
  private readonly content = new Content();
  private readonly finder = new Finder(this.content);
  private readonly selecting = new Selecting(this.content);
  private readonly watched = new WeakSet<Document>();
  private readonly marks: Marks;
  private readonly place: Place;
  private terms: string[] = [];
  private firstTerm?: Range;
  private headings: Heading[] = [];
  private pdf?: PdfView;
  private isReady = false;
  private reportDue = false;

  constructor(private readonly settings: Settings) {
    this.content.addEventListener("change", () => {
      this.firstTerm = markTerms(this.content, this.terms);
      if (this.finder.text) this.tell({ type: "found", ...this.finder.find(this.finder.text, 0) });
      this.reportSoon();
    });
    this.marks = new Marks(this.content, this.tell);
    this.place = new Place(this.content, settings.root);
    this.watch(document);
    addEventListener("message", (event: MessageEvent<AppMessage>) => {
      if (event.source === parent && event.origin === settings.app) this.obey(event.data);
    });
  }

  async begin(saved: boolean, drawsPdf: boolean): Promise<void> {
    const pdf = document.querySelector<HTMLElement>("main[data-pdf]");
    if (pdf && drawsPdf) {
      this.pdf = await PdfView.open(pdf, this.settings.root, this.content.changed).catch(() => undefined);
      document.documentElement.classList.toggle("unreadable", !this.pdf);
    }
    this.headings = (await this.pdf?.headings()) ?? readHeadings();
    this.content.changed();
    showDefaultSubtitles();
    if (location.hash) this.place.goToFragment(location.hash.slice(1));
    const address = this.settings.address + location.hash;
    this.isReady = true;
    this.tell({ type: "loaded", address, title: document.title, headings: this.headings, saved });
    await this.pdf?.readAll();
  }

  private obey(message: AppMessage): void {
    switch (message.type) {
      case "find":
        if (message.text) this.place.release();
        else if (message.select && this.finder.current) this.selecting.select(this.finder.current);
        return this.tell({ type: "found", ...this.finder.find(message.text, message.step) });
      case "terms":
        this.firstTerm = markTerms(this.content, (this.terms = message.terms));
        return;
      case "goTo":
        if (message.fragment) this.place.goToFragment(message.fragment);
        else this.place.goTo(message, () => (message.scroll === undefined ? this.firstTerm : undefined));
        return this.reportSoon();
      case "marks":
        this.marks.show(message.marks);
        return this.reportSoon();
      case "unselect":
        return this.selecting.select();
      case "report":
        return this.report();
      case "zoom":
        return this.place.zoom(message.factor);
      case "print":
        return void this.print();
    }
  }

  private async print(): Promise<void> {
    await this.pdf?.prepareToPrint();
    await printPage();
  }

  private watch(page: Document | null): void {
    if (!page || this.watched.has(page)) return;
    this.watched.add(page);
    const { root, address } = this.settings;
    watchLinks(page, { root, address, tell: this.tell, jump: this.jump });
    watchSearchBoxes(page, this.tell);
    watchKeys(page, this.tell);
    this.place.watch(page);
    this.marks.watch(page);
    this.selecting.watch(page, this.reportSoon);
    page.addEventListener("scroll", this.reportSoon, { capture: true, passive: true });
    // A page's frames run no script of their own.
    const watchFrames = (): void => {
      for (const frame of page.querySelectorAll<HTMLIFrameElement>("iframe, frame, object"))
        this.watch(frame.contentDocument);
    };
    page.addEventListener("load", ({ target }) => (target as HTMLIFrameElement).contentWindow && watchFrames(), true);
    watchFrames();
    if (page !== document) this.content.changed();
  }

  private readonly jump = (fragment: string): void => {
    const from = this.place.spot();
    this.place.goToFragment(fragment);
    this.tell({ type: "jumped", address: this.settings.address + location.hash, from });
  };

  private readonly reportSoon = (): void => {
    if (this.reportDue) return;
    this.reportDue = true;
    setTimeout(() => {
      this.reportDue = false;
      this.report();
    }, 100);
  };

  private report(): void {
    if (!this.isReady) return;
    this.tell({
      type: "status",
      spot: this.place.spot(),
      heading: currentHeading(this.headings),
      bookmark: this.marks.bookmarkHere(),
      selected: this.selecting.read(),
    });
  }

  private readonly tell = (message: PageMessage): void => {
    parent.postMessage(message, this.settings.app);
  };
}

// frameElement is set only inside another saved page, whose helper looks after this one.
if (document.currentScript && parent !== window && !frameElement) {
  const { app = "", root = "", address = "", saved, draws } = document.currentScript.dataset;
  const helper = new Helper({ app, root, address });
  document.addEventListener("DOMContentLoaded", () => void helper.begin(saved === "true", draws === "true"));
} else if (parent === window && new URLSearchParams(location.search).has("print")) {
  addEventListener("load", () => void printPage());
}
