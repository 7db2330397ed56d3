import ClipboardList from "@lucide/svelte/icons/clipboard-list";
import ExternalLink from "@lucide/svelte/icons/external-link";
import History from "@lucide/svelte/icons/history";
import House from "@lucide/svelte/icons/house";
import Link from "@lucide/svelte/icons/link";
import Settings from "@lucide/svelte/icons/settings";
import Share from "@lucide/svelte/icons/share";
import type { Schema, Site } from "../api/client";
import { t } from "../i18n/index.svelte";
import { app } from "../shell/app.svelte";
import { copyText, openInBrowser } from "../shell/desktop";
import { router } from "../shell/router.svelte";
import { openExport } from "../site/actions";
import type { MenuItem } from "../ui/menu";

export function pageMenu(site: Site, url: string, place?: Schema<"Location">): MenuItem[] {
  const read = (url: string, capture?: number) => () => router.go({ screen: "read", site: site.id, url, capture });
  const earlier = place?.versions[1];
  const items: MenuItem[] = [
    { label: t("startPage"), icon: House, run: read(site.startUrl) },
    { label: t("copyAddress"), icon: Link, run: () => copyText(url) },
    { label: t("openOnline"), icon: ExternalLink, run: () => openInBrowser(url) },
  ];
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
    );
  }
  return [
    ...items,
    { label: t("settings"), icon: Settings, run: () => router.go({ screen: "settings" }), apart: true },
  ];
}
