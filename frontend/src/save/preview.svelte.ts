import { api, call, messageOf, type Schema } from "../api/client";
import { readEvents } from "../api/stream";

/** What the backend learns of an address, as it learns it. */
export class Look {
  preview = $state.raw<Schema<"Preview">>();
  failure = $state.raw<Schema<"Message">>();

  constructor(address: () => string) {
    $effect(() => {
      const stream = new AbortController();
      [this.preview, this.failure] = [undefined, undefined];
      call(
        api.GET("/api/preview", {
          params: { query: { address: address() } },
          parseAs: "stream",
          signal: stream.signal,
        }),
      )
        .then((body) => readEvents(body, this.#receive))
        .catch((error: unknown) => stream.signal.aborted || (this.failure = { code: "", text: messageOf(error) }));
      return () => stream.abort();
    });
  }

  #receive = (name: string, data: unknown) => {
    if (name === "preview") this.preview = data as Schema<"Preview">;
    if (name === "failure") this.failure = data as Schema<"Message">;
  };
}
