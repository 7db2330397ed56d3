import { href, parseRoute, type Route } from "./routes";

const stepInHistory = () => (history.state as { step?: number } | null)?.step;

/** The screen in view. It lives in the browser's own history, so that a mouse's back button works too. */
class Router {
  route = $state.raw(parseRoute(location.hash));
  #step = $state(stepInHistory() ?? 0);
  #lastStep = $state(stepInHistory() ?? 0);
  #scrolls: (number | undefined)[] = [];

  readonly canGoBack = $derived(this.#step > 0);
  readonly canGoForward = $derived(this.#step < this.#lastStep);

  constructor() {
    history.replaceState({ step: this.#step }, "");
    addEventListener("popstate", () => {
      const step = stepInHistory();
      if (step === undefined)
        this.#advance("replaceState", location.hash); // a link was followed
      else this.#step = step;
      this.route = parseRoute(location.hash);
    });
  }

  /** How far down its page the reader was at this step of the history. */
  get scroll() {
    return this.#scrolls[this.#step];
  }
  set scroll(fraction: number | undefined) {
    this.#scrolls[this.#step] = fraction;
  }

  go(route: Route) {
    this.record(route);
    this.route = route;
  }

  /** Adds a step to the history for a move that has already been made. */
  record(route: Route) {
    this.#advance("pushState", href(route));
  }

  /** Corrects the present step without moving. */
  amend(route: Route) {
    history.replaceState({ step: this.#step }, "", href(route));
  }

  back = () => this.canGoBack && history.back();
  forward = () => this.canGoForward && history.forward();

  #advance(method: "pushState" | "replaceState", hash: string) {
    this.#lastStep = ++this.#step;
    this.scroll = undefined;
    history[method]({ step: this.#step }, "", hash);
  }
}

export const router = new Router();
