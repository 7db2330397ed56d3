import { api, attempt, call, type Schema } from "../api/client";
import { t } from "../i18n/index.svelte";
import { toasts } from "../ui/toasts.svelte";
import { app } from "./app.svelte";

/** Opens one of the system's dialogs. The path is empty if it was dismissed. */
export const choosePath = async (body: Schema<"DialogRequest">) =>
  (await call(api.POST("/api/desktop/dialog", { body }))).path;

export const showInFolder = (path: string) => attempt(api.POST("/api/desktop/show", { body: { path } }));

export function openInBrowser(address: string) {
  if (!/^https?:\/\//.test(address)) return;
  if (app.about?.window) void attempt(api.POST("/api/desktop/open", { body: { address } }));
  else window.open(address, "_blank", "noopener,noreferrer");
}

export async function copyText(text: string) {
  try {
    await navigator.clipboard.writeText(text);
    toasts.show({ text: t("copied") });
  } catch {
    toasts.show({ text: t("notCopied"), failed: true });
  }
}
