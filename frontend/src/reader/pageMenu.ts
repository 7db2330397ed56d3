import ClipboardList from "@lucide/svelte/icons/clipboard-list";
import ExternalLink from "@lucide/svelte/icons/external-link";
import FileDown from "@lucide/svelte/icons/file-down";
import History from "@lucide/svelte/icons/history";
import House from "@lucide/svelte/icons/house";
import Link from "@lucide/svelte/icons/link";
import Printer from "@lucide/svelte/icons/printer";
import Settings from "@lucide/svelte/icons/settings";
import Share from "@lucide/svelte/icons/share";
import Wifi from "@lucide/svelte/icons/wifi";
import type { Site } from "../api/client";
import { t } from "../i18n/index.svelte";
import { openShare } from "../share/sharing";
import { app } from "../shell/app.svelte";
import { copyText, openInBrowser } from "../shell/desktop";
import { router } from "../shell/router.svelte";
import { openExport } from "../site/actions";
import type { MenuItem } from "../ui/menu";
import type { Visit } from "./reading.svelte";
import { getFile, isFramed } from "./viewer";

export function pageMenu(site: Site, url: string, visit: Visit | undefined, print: () => void): MenuItem[] {
  const place = visit?.place;
  const read = (url: string, capture?: number) => () => router.go({ screen: "read", site: site.id, url, capture });
  const earlier = place?.versions[1];
  const items: MenuItem[] = [
    { label: t("startPage"), icon: House, run: read(site.startUrl) },
    { label: t("copyAddress"), icon: Link, run: () => copyText(url) },
    { label: t("openOnline"), icon: ExternalLink, run: () => openInBrowser(url) },
  ];
  if (place && isFramed(place)) items.push({ label: t("printEllipsis"), icon: Printer, run: print });
  if (place?.filename)
    items.push({ label: t("getFile"), icon: FileDown, run: () => getFile(place, visit?.route.capture) });
  if (earlier) items.push({ label: t("earlierVersions"), icon: History, run: read(url, earlier.capture) });
  if (!app.about?.standalone) {
    items.push(
      {
        label: t("siteDetails"),
        icon: ClipboardList,
        run: () => router.go({ screen: "site", site: site.id }),
        apart: true,
      },
      { label: t("exportEllipsis"), icon: Share, run: () => openExport(site) },
      { label: t("shareEllipsis"), icon: Wifi, run: () => openShare(site.id) },
    );
  }
  return [
    ...items,
    { label: t("settings"), icon: Settings, run: () => router.go({ screen: "settings" }), apart: true },
  ];
}
