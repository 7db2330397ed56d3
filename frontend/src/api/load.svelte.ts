import { untrack } from "svelte";
import { locale } from "../i18n/index.svelte";
import { messageOf } from "./client";

/**
 * Something fetched for a component. It is fetched anew when state that `fetch` read before its first await changes,
 * or the language does. The last value stays until the next arrives.
 */
export class Load<Value> {
  value = $state.raw<Value>();
  error = $state("");
  busy = $state(true);
  #round = $state(0);
  #stale = false;

  constructor(fetch: (signal: AbortSignal) => Promise<Value>) {
    $effect(() => {
      void [this.#round, locale()];
      const controller = new AbortController();
      const settle = (value: Value | undefined, error: string) => {
        if (controller.signal.aborted) return;
        [this.value, this.error, this.busy] = [value, error, false];
        if (this.#stale) this.refresh();
      };
      [this.busy, this.#stale] = [true, false];
      fetch(controller.signal).then(
        (value) => settle(value, ""),
        (error: unknown) => settle(undefined, messageOf(error)),
      );
      return () => controller.abort();
    });
  }

  /** Fetches again, once any fetch under way is done. */
  refresh() {
    untrack(() => (this.busy ? (this.#stale = true) : this.#round++));
  }

  /** Refreshes when a value changes, at most once in a period. */
  follow(watched: () => unknown, period = 0) {
    const current = $derived(watched());
    let seen = untrack(() => current);
    let timer: number | undefined;
    $effect(() => {
      if (current === seen) return;
      seen = current;
      timer ??= window.setTimeout(() => {
        timer = undefined;
        this.refresh();
      }, period);
    });
    $effect(() => () => clearTimeout(timer));
    return this;
  }
}
