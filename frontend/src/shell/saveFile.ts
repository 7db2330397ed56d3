import { api, attempt } from "../api/client";
import { download } from "../export/exporting";
import { t } from "../i18n/index.svelte";
import { toasts } from "../ui/toasts.svelte";
import { app } from "./app.svelte";
import { showInFolder } from "./desktop";

/** Saves one of the reader's files or a data: address. A window uses the system's dialog, since a Mac's has no downloads. */
export async function saveFile(address: string, name: string) {
  if (!app.about?.window) {
    if (address.startsWith("data:"))
      Object.assign(document.createElement("a"), { href: address, download: name }).click();
    else download(address);
    return;
  }
  const path = (await attempt(api.POST("/api/desktop/save", { body: { address, name, title: t("saveFileAs") } })))
    ?.path;
  if (path)
    toasts.show({ text: t("fileSaved"), action: { label: t("showInFolder"), run: () => void showInFolder(path) } });
}
