import ClipboardList from "@lucide/svelte/icons/clipboard-list";
import ExternalLink from "@lucide/svelte/icons/external-link";
import History from "@lucide/svelte/icons/history";
import Pause from "@lucide/svelte/icons/pause";
import Pencil from "@lucide/svelte/icons/pencil";
import Play from "@lucide/svelte/icons/play";
import RefreshCw from "@lucide/svelte/icons/refresh-cw";
import Share from "@lucide/svelte/icons/share";
import Trash from "@lucide/svelte/icons/trash-2";
import Wifi from "@lucide/svelte/icons/wifi";
import { api, at, attempt, type Schema, type Site } from "../api/client";
import { t } from "../i18n/index.svelte";
import { openShare } from "../share/sharing";
import { openInBrowser } from "../shell/desktop";
import { dialogs } from "../shell/dialogs.svelte";
import { router } from "../shell/router.svelte";
import type { MenuItem } from "../ui/menu";
import { toasts } from "../ui/toasts.svelte";
import { worthRetrying } from "./gaps";
import { isAtWork } from "./status";

export const pause = ({ id }: Site) => attempt(api.POST("/api/sites/{site}/pause", at(id)));
export const resume = ({ id }: Site) => attempt(api.POST("/api/sites/{site}/resume", at(id)));
export const cancel = ({ id }: Site) => attempt(api.POST("/api/sites/{site}/cancel", at(id)));
export const update = ({ id }: Site, accept = false) =>
  attempt(api.POST("/api/sites/{site}/update", at(id, { accept })));
export const restore = (id: string) => attempt(api.POST("/api/sites/{site}/restore", at(id)));
export const saveAnyway = ({ id }: Site, address: string) =>
  attempt(api.POST("/api/sites/{site}/pages", { ...at(id), body: { address } }));

export const changeOptions = ({ id, options }: Site, changes: Schema<"Options">) =>
  attempt(api.PUT("/api/sites/{site}/options", { ...at(id), body: { ...options, ...changes } }));

/** Tries again what is missing for one reason, or all of it, and says how that went. */
export async function retry(site: Site, code?: string) {
  const lacking = () => attempt(api.GET("/api/sites/{site}/account", at(site.id)));
  const before = await lacking();
  let now = await attempt(api.POST("/api/sites/{site}/retry", at(site.id, { code })));
  if (isAtWork(site)) return; // the save goes on, and has its own progress
  while (now && isAtWork(now)) now = (await api.GET("/api/sites/{site}", at(site.id, { wait: true }))).data;
  const after = now && !now.setback && (await lacking());
  if (!before || !after) return;
  const count = worthRetrying(before) - worthRetrying(after);
  toasts.show({ text: count > 0 ? t("retryHelped", { count }) : t("retryDidNotHelp") });
}

/** Goes on to the pages that were not reached, past a limit on their number if that is what stopped it. */
export const carryOn = (site: Site) =>
  site.state === "done" && site.options.maxPages ? changeOptions(site, { maxPages: 0 }) : resume(site);

export const openExport = ({ id }: Site) => (dialogs.open = { kind: "export", site: id });
export const openChoices = ({ id }: Site) => (dialogs.open = { kind: "choices", site: id });
/** With a reason's code, the pages that failed for it are tried again afterwards. */
export const openSignIn = ({ id }: Site, closedFor?: string) =>
  (dialogs.open = { kind: "signIn", site: id, closedFor });

export async function remove({ id, title }: Site) {
  if (router.route.screen !== "library") router.go({ screen: "library" });
  if (!(await attempt(api.DELETE("/api/sites/{site}", at(id, { undo: true }))))) return;
  toasts.show({ text: t("removed", { title }), action: { label: t("undo"), run: () => restore(id) } });
}

/** A card's menu has everything; the site's own page has buttons for the rest. */
export function siteMenu(site: Site, where: "card" | "page"): MenuItem[] {
  const show = (tab: "summary" | "changes") => () => router.go({ screen: "site", site: site.id, tab });
  const items: MenuItem[] = [];
  if (where === "card") {
    items.push({ label: t("siteDetails"), icon: ClipboardList, run: show("summary") });
    if (site.updates > 0) items.push({ label: t("whatChanged"), icon: History, run: show("changes") });
    if (isAtWork(site)) items.push({ label: t("pause"), icon: Pause, run: () => pause(site) });
    else if (site.state === "done") items.push({ label: t("update"), icon: RefreshCw, run: () => update(site) });
    else items.push({ label: t("resume"), icon: Play, run: () => resume(site) });
    if (site.pages > 0) items.push({ label: t("exportEllipsis"), icon: Share, run: () => openExport(site) });
  }
  if (site.pages > 0) items.push({ label: t("shareEllipsis"), icon: Wifi, run: () => openShare(site.id) });
  return [
    ...items,
    { label: t("renameEllipsis"), icon: Pencil, run: () => (dialogs.open = { kind: "rename", site: site.id }) },
    { label: t("openOnline"), icon: ExternalLink, run: () => openInBrowser(site.startUrl) },
    { label: t("remove"), icon: Trash, run: () => remove(site), danger: true, apart: true },
  ];
}
