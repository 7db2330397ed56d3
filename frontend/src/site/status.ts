import type { Site } from "../api/client";
import type { MessageKey } from "../i18n/index.svelte";

export function statusOf(site: Site): { label: MessageKey; tone: "" | "good" | "caution" | "danger" } {
  if (asksAboutTakeover(site)) return { label: "stateTakenOver", tone: "caution" };
  switch (site.state) {
    case "queued":
      return { label: "stateQueued", tone: "" };
    case "running":
      return { label: site.updating ? "stateUpdating" : "stateSaving", tone: "good" };
    case "paused":
      return { label: "statePaused", tone: "caution" };
    case "cancelled":
      return { label: "stateStopped", tone: "caution" };
    case "failed":
      return { label: "stateFailed", tone: "danger" };
    case "done":
      if (site.stopped || site.lacks.unchecked > site.pages / 2) return { label: "stateUpdateFailed", tone: "caution" };
      if (site.lacks.unreached > 0) return { label: "stateStopped", tone: "caution" };
      return { label: "stateDone", tone: failedShare(site) < 0.2 ? "good" : "caution" };
  }
}

/** Of the addresses that were asked for, the share that failed the last time. */
export const failedShare = ({ pages, lacks }: Site) =>
  (lacks.failed + lacks.unchecked) / Math.max(pages + lacks.failed, 1);

/** Unknown until the first page has shown how much there is. */
export function fractionDone({ progress }: Site): number | undefined {
  const download = progress?.download;
  if (download && progress.queued <= download.files) return download.bytes / download.totalBytes;
  const done = (progress?.saved ?? 0) + (progress?.failed ?? 0);
  return progress && done > 0 ? done / (done + progress.queued) : undefined;
}

export const asksAboutTakeover = (site: Site) => site.stopped?.code === "site_taken_over";

export const isAtWork = (site: Site) => site.state === "running" || site.state === "queued";

/** Changes whenever the site's pages may have. */
export const revisionOf = (site: Site) =>
  `${site.state} ${site.pages} ${site.updatedAt} ${site.progress?.failed} ${JSON.stringify([site.lacks, site.options])}`;
