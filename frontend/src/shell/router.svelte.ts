import type { Spot } from "../reader/protocol";
import { href, parseRoute, type Route } from "./routes";

const stepInHistory = () => (history.state as { step?: number } | null)?.step;

/** The screen in view. It lives in the browser's own history, so that a mouse's back button works too. */
class Router {
  route = $state.raw(parseRoute(location.hash));
  #step = $state(stepInHistory() ?? 0);
  #lastStep = $state(stepInHistory() ?? 0);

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

  /** Where in its page the reader is at this step of the history. It outlasts a reload. */
  get spot() {
    return (JSON.parse(sessionStorage.getItem(this.#spotKey) ?? "null") as Partial<Spot> | null) ?? undefined;
  }
  set spot(spot: Partial<Spot> | undefined) {
    sessionStorage.setItem(this.#spotKey, JSON.stringify(spot ?? null));
  }

  // No browser goes back further than this, so the keys are used again.
  get #spotKey() {
    return `spot ${this.#step % 200}`;
  }

  go(route: Route, spot?: Partial<Spot>) {
    this.record(route);
    this.spot = spot;
    this.route = route;
  }

  /** Goes elsewhere in place of the present step. */
  redirect(route: Route) {
    this.amend(route);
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
    this.spot = undefined;
    history[method]({ step: this.#step }, "", hash);
  }
}

export const router = new Router();
