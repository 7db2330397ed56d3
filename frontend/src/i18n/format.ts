export function formatSize(bytes: number, locale: string): string {
  const units = ["kilobyte", "megabyte", "gigabyte", "terabyte"];
  let value = bytes > 0 ? Math.max(bytes / 1000, 1) : 0;
  while (value >= 999.5 && units.length > 1) {
    value /= 1000;
    units.shift();
  }
  const maximumFractionDigits = value < 10 && units[0] !== "kilobyte" ? 1 : 0;
  const text = value.toLocaleString(locale, { style: "unit", unit: units[0], maximumFractionDigits });
  return text.replace("kB", "KB").replace(" ", "\u00a0");
}

/** One round unit: an estimate should not look exact. */
export function formatDuration(seconds: number, locale: string): string {
  const [value, unit] =
    seconds < 55
      ? [Math.max(5, Math.round(seconds / 5) * 5), "second"]
      : seconds < 90 * 60
        ? [Math.round(seconds / 60), "minute"]
        : seconds < 36 * 3600
          ? [Math.round(seconds / 3600), "hour"]
          : [Math.round(seconds / 86400), "day"];
  return value.toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
}

/** "today", "3 days ago", and after a week the date. */
export function formatDay(time: string, locale: string, now = new Date()): string {
  const then = new Date(time);
  const days = Math.round((new Date(now).setHours(0, 0, 0, 0) - new Date(then).setHours(0, 0, 0, 0)) / 86_400_000);
  return days >= 0 && days < 7
    ? new Intl.RelativeTimeFormat(locale, { numeric: "auto" }).format(-days, "day")
    : then.toLocaleDateString(locale, { dateStyle: "medium" });
}

export function formatMoment(time: string, locale: string): string {
  return new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/** An address as people write it: no scheme, and escapes undone unless they hide controls that could disguise it. */
export function formatAddress(address: string): string {
  const bare = address.replace(/^https?:\/\/(www\.)?/, "").replace(/^([^/]*)\/$/, "$1");
  try {
    const decoded = decodeURI(bare);
    return /\p{C}/u.test(decoded) ? bare : decoded;
  } catch {
    return bare;
  }
}

/** A backend message without its technical tail, such as "(HTTP 403)" or a cause in lower case, which is for details views. */
export function plain(message: string): string {
  return message.replace(/\s*[(（]\u2068?(?:HTTP\b|Crawl-delay|[a-z])[^()（）]*[)）]$/, "");
}
