import createClient from "openapi-fetch";
import { locale, t } from "../i18n/index.svelte";
import { toasts } from "../ui/toasts.svelte";
import { secret } from "./launch";
import type { components, paths } from "./schema";

export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];
export type Site = Schema<"Site">;

export const api = createClient<paths>();

api.use({
  onRequest({ request }) {
    request.headers.set("X-Sitekeep-Secret", secret);
    request.headers.set("Accept-Language", locale());
  },
});

/** A request that failed, with a message for people. Its status is 0 if there was no answer. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status = 0,
  ) {
    super(message);
  }
}

type Reply<Data> = { data?: Data; error?: Schema<"ErrorModel">; response: Response };

/** The data of a reply, or else a Refusal. */
export async function call<Data>(request: Promise<Reply<Data>>): Promise<Data> {
  const { data, error, response } = await request.catch(() => Promise.reject(new Refusal(t("noAnswer"))));
  if (response.ok) return data as Data;
  // 422 comes from the schema's own checks, whose words are not translated.
  throw new Refusal(response.status === 422 ? t("badValue") : (error?.detail ?? t("noAnswer")), response.status);
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Like call, for an action with no place of its own to show a failure: it is shown as a toast. */
export async function attempt<Data>(request: Promise<Reply<Data>>): Promise<Data | undefined> {
  try {
    return await call(request);
  } catch (error) {
    toasts.show({ text: messageOf(error), failed: true });
  }
}

/** The parameters of a route that names a site. */
export function at(site: string): { params: { path: { site: string } } };
export function at<Query>(site: string, query: Query): { params: { path: { site: string }; query: Query } };
export function at(site: string, query?: unknown) {
  return { params: { path: { site }, query } };
}
