import { api, at, attempt, type Schema } from "../api/client";
import { t } from "../i18n/index.svelte";
import { toasts } from "../ui/toasts.svelte";

/** Makes an earlier version, or one that was held back, the one that is read. It tells whether that worked. */
export async function putInFront(site: string, capture: number) {
  const done = await attempt(api.POST("/api/sites/{site}/front", at(site, { capture })));
  if (done) toasts.show({ text: t("versionInFront") });
  return Boolean(done);
}

export async function takeHeldBack(site: string, body: Schema<"TakeRequest">) {
  const done = await attempt(api.POST("/api/sites/{site}/held-back/take", { ...at(site), body }));
  if (done) toasts.show({ text: t("tookNew") });
}
