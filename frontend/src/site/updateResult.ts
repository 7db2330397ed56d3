import { api, at, call, type Schema } from "../api/client";
import { list, t } from "../i18n/index.svelte";

type Result = Schema<"UpdateResult">;

export const fetchResult = (site: string, signal?: AbortSignal) =>
  call(api.GET("/api/sites/{site}/last-update", { ...at(site), signal }));

const answered = (result: Result) => result.added + result.changed + result.unchanged;

export const wasRefused = (result: Result) =>
  result.failed > 0 && answered(result) + result.gone + result.heldBack === 0;

export const wentBadly = (result: Result) =>
  result.failed + result.gone + result.heldBack + result.closed > answered(result);

export function describeResult(result: Result): string {
  if (wasRefused(result)) return t("resultRefused");
  const parts = (
    [
      ["resultAdded", result.added],
      ["resultChanged", result.changed],
      ["tallyGone", result.gone],
      ["resultHeldBack", result.heldBack],
      ["resultClosed", result.closed],
      ["tallyFailed", result.failed],
    ] as const
  ).flatMap(([key, count]) => (count > 0 ? t(key, { count }) : []));
  if (parts.length === 0) return t("resultSame");
  return t("resultParts", { parts: list([...parts, t("resultUnchanged", { count: result.unchanged })]) });
}
