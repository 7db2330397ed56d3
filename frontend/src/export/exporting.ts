import { TaskAction } from "../api/action.svelte";
import { api, at, call, type Schema, type Site } from "../api/client";
import { t } from "../i18n/index.svelte";
import { app } from "../shell/app.svelte";
import { choosePath } from "../shell/desktop";
import { dialogs } from "../shell/dialogs.svelte";
import { toasts } from "../ui/toasts.svelte";
import { isFolder, type Format } from "./formats";

type Request = Schema<"ExportRequest"> & { format: Format };

// An export outlives its dialog.
const bySite: Record<string, TaskAction> = {};
export const exportOf = (site: string) => (bySite[site] ??= new TaskAction());

export async function startExport(site: Site, request: Request) {
  const action = exportOf(site.id);
  await action.start(async () => {
    const dest = app.about?.window ? await chooseDestination(site, request.format) : undefined;
    if (dest === "") return undefined;
    const body = { ...request, dest, inside: isFolder(request.format) };
    return call(api.POST("/api/sites/{site}/export", { ...at(site.id), body }));
  });
  const exported = action.task?.export;
  if (exported?.download) download(exported.download);
  if (dialogs.open?.kind === "export" && dialogs.open.site === site.id) return;
  const show = { label: t("show"), run: () => (dialogs.open = { kind: "export", site: site.id }) };
  if (action.error) toasts.show({ text: action.error, failed: true });
  else if (exported) toasts.show({ text: t("exportedSite", { title: site.title }), action: show });
}

async function chooseDestination(site: Site, format: Format) {
  if (isFolder(format)) return choosePath({ kind: "folder", title: t("chooseExportFolder") });
  const { name } = await call(api.GET("/api/sites/{site}/export-name", at(site.id, { format })));
  return choosePath({ kind: "saveAs", title: t("export"), name });
}

/** Through a frame, since sending the app's own page to the address would cut its event stream. */
export function download(address: string) {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, src: address });
  document.body.append(frame);
  setTimeout(() => frame.remove(), 60_000);
}
