import type { Schema } from "../api/client";
import { t } from "../i18n/index.svelte";

type Account = Schema<"Account">;
type Group = Schema<"GapGroup">;

/** From what most needs the person's eye to what least does. */
const order: Group["kind"][] = ["heldBack", "failed", "queued", "warning", "gone", "resource", "skipped"];

export const inOrder = ({ groups }: Account) =>
  groups.toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));

const total = (groups: Group[]) => groups.reduce((sum, group) => sum + group.count, 0);

export const worthRetrying = ({ groups }: Account) => total(groups.filter((group) => group.canRetry));

/** Every address found, once each. One that an update has yet to check again counts as saved. */
export function tally({ counts, groups }: Account) {
  const queued = total(groups.filter((group) => group.kind === "queued"));
  const { failed, gone, skipped } = counts;
  const saved = counts.saved + counts.queued - queued;
  return { found: saved + failed + gone + skipped + queued, saved, failed, gone, skipped, queued };
}

/** Names so many addresses, of which some are linked files. */
export function pagesAndFiles(count: number, fileCount: number) {
  const [pages, files] = [t("pageCount", { count: count - fileCount }), t("fileCount", { count: fileCount })];
  if (fileCount === 0) return pages;
  return fileCount === count ? files : t("pagesAndFiles", { pages, files });
}

export function describeFailures({ failed, unchecked, files }: Schema<"Lacks">) {
  const count = failed + unchecked;
  return files === 0 ? t("pagesFailed", { count }) : t("gapFailed", { what: pagesAndFiles(count, files) });
}
