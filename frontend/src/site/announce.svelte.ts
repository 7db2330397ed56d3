import { untrack } from "svelte";
import type { Site } from "../api/client";
import { t } from "../i18n/index.svelte";
import { app } from "../shell/app.svelte";
import { router } from "../shell/router.svelte";
import { toasts } from "../ui/toasts.svelte";
import { describeResult, fetchResult, wentBadly } from "./updateResult";

const finishedUpdates = (site: Site) => site.updates - Number(site.updating);
const hasFailed = (site: Site) => site.state === "done" && Boolean(site.stopped);

async function announce(before: Site, site: Site) {
  const { route } = router;
  if (route.screen === "site" && route.site === site.id && (route.tab ?? "summary") === "summary") return;
  const show = (tab: "summary" | "changes") => ({
    label: t("show"),
    run: () => router.go({ screen: "site", site: site.id, tab }),
  });
  if (hasFailed(site) && before.updating) {
    toasts.show({ text: t("updateFailedFor", { title: site.title }), failed: true, action: show("summary") });
  } else if (finishedUpdates(site) > finishedUpdates(before)) {
    const result = await fetchResult(site.id);
    const text = t("updatedSite", { title: site.title, result: describeResult(result) });
    toasts.show({ text, failed: wentBadly(result), action: show("changes") });
  }
}

/** Tells how each update ended, unless the site's overview is in view, which says so itself. */
export function announceUpdates() {
  let known: Site[] = [];
  $effect(() => {
    const [earlier, sites] = [known, app.sites];
    known = sites;
    for (const site of sites) {
      const before = earlier.find(({ id }) => id === site.id);
      // A result that can't be fetched is still on the site's page.
      if (before) untrack(() => void announce(before, site).catch(() => {}));
    }
  });
}
