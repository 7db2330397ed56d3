import { api, call, messageOf, type Schema } from "../api/client";
import { readEvents } from "../api/stream";

// The look tries once and briefly, so a save may yet get past these.
const passing =
  /^(|unexpected|no_answer|connection_cut|bad_reply|server_error|too_many_requests|host_resting|robots_unreadable)$/;

/** What the backend learns of an address, as it learns it. */
export class Look {
  standing = $state.raw<Schema<"Standing">>();
  preview = $state.raw<Schema<"Preview">>();
  failure = $state.raw<Schema<"Message">>();
  #round = $state(0);
  #heard = () => {};

  /** A save could only fail. */
  readonly hopeless = $derived(this.preview ? !this.preview.allowed : !passing.test(this.failure?.code ?? ""));

  constructor(address: () => string) {
    $effect(() => {
      void this.#round;
      const stream = new AbortController();
      [this.preview, this.failure] = [undefined, undefined];
      const params = { query: { address: address() } };
      call(api.GET("/api/preview", { params, parseAs: "stream", signal: stream.signal }))
        .then((body) => readEvents(body, this.#receive))
        .catch(
          (error: unknown) => stream.signal.aborted || this.#receive("failure", { code: "", text: messageOf(error) }),
        );
      return () => stream.abort();
    });
  }

  again = () => void this.#round++;

  /** Waits until something is known, or the look has failed. */
  async until(known: () => unknown) {
    while (!known() && !this.failure) await new Promise<void>((resolve) => (this.#heard = resolve));
  }

  #receive = (name: string, data: unknown) => {
    if (name === "standing") this.standing = data as Schema<"Standing">;
    if (name === "preview") this.preview = data as Schema<"Preview">;
    if (name === "failure") this.failure = data as Schema<"Message">;
    this.#heard();
  };
}
