import { createParser } from "eventsource-parser";

/** Reads server-sent events from a reply. EventSource can't be used, since it can't send the secret. */
export async function readEvents(
  body: ReadableStream<Uint8Array> | null,
  receive: (name: string, data: unknown) => void,
) {
  if (!body) return;
  const parser = createParser({ onEvent: ({ event = "message", data }) => receive(event, JSON.parse(data)) });
  const reader = body.getReader();
  const decoder = new TextDecoder();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    parser.feed(decoder.decode(chunk.value, { stream: true }));
  }
}
