import type { Schema } from "../api/client";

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
