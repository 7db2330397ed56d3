import ClipboardList from "@lucide/svelte/icons/clipboard-list";
import ExternalLink from "@lucide/svelte/icons/external-link";
import History from "@lucide/svelte/icons/history";
import Pause from "@lucide/svelte/icons/pause";
import Pencil from "@lucide/svelte/icons/pencil";
import Play from "@lucide/svelte/icons/play";
import RefreshCw from "@lucide/svelte/icons/refresh-cw";
import Share from "@lucide/svelte/icons/share";
import Trash from "@lucide/svelte/icons/trash-2";
import { api, at, attempt, type Schema, type Site } from "../api/client";
import { t } from "../i18n/index.svelte";
import { openInBrowser } from "../shell/desktop";
import { dialogs } from "../shell/dialogs.svelte";
import { router } from "../shell/router.svelte";
import type { MenuItem } from "../ui/menu";
import { toasts } from "../ui/toasts.svelte";
import { isAtWork } from "./status";

export const pause = ({ id }: Site) => attempt(api.POST("/api/sites/{site}/pause", at(id)));
export const resume = ({ id }: Site) => attempt(api.POST("/api/sites/{site}/resume", at(id)));
export const cancel = ({ id }: Site) => attempt(api.POST("/api/sites/{site}/cancel", at(id)));
export const update = ({ id }: Site, accept = false) =>
  attempt(api.POST("/api/sites/{site}/update", at(id, { accept })));
export const retry = ({ id }: Site, code: string) => attempt(api.POST("/api/sites/{site}/retry", at(id, { code })));
export const saveAnyway = ({ id }: Site, address: string) =>
  attempt(api.POST("/api/sites/{site}/pages", { ...at(id), body: { address } }));

export const changeOptions = ({ id, options }: Site, changes: Schema<"Options">) =>
  attempt(api.PUT("/api/sites/{site}/options", { ...at(id), body: { ...options, ...changes } }));

export const openExport = ({ id }: Site) => (dialogs.open = { kind: "export", site: id });
export const openChoices = ({ id }: Site) => (dialogs.open = { kind: "choices", site: id });
/** With a reason's code, the pages that failed for it are tried again afterwards. */
export const openSignIn = ({ id }: Site, closedFor?: string) =>
  (dialogs.open = { kind: "signIn", site: id, closedFor });

export async function remove({ id, title }: Site) {
  if (router.route.screen !== "library") router.go({ screen: "library" });
  if (!(await attempt(api.DELETE("/api/sites/{site}", at(id, { undo: true }))))) return;
  const restore = () => attempt(api.POST("/api/sites/{site}/restore", at(id)));
  toasts.show({ text: t("removed", { title }), action: { label: t("undo"), run: restore } });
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
  return [
    ...items,
    { label: t("renameEllipsis"), icon: Pencil, run: () => (dialogs.open = { kind: "rename", site: site.id }) },
    { label: t("openOnline"), icon: ExternalLink, run: () => openInBrowser(site.startUrl) },
    { label: t("remove"), icon: Trash, run: () => remove(site), danger: true, apart: true },
  ];
}
