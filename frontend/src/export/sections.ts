import { formatAddress } from "../i18n/format";

const most = 300;

/** The folders that a part of a site could be, as a path and a label: two levels, below those that hold the whole copy. */
export function sectionsOf(pages: { url: string; title: string }[]): [path: string, label: string][] {
  const folders = new Map<string, { name: string; title: string; pages: number; depth: number }>();
  for (const { url, title } of pages) {
    const [, path = "", rest = ""] = /^[^/]*\/\/[^/]*\/([^?#]*)(.*)$/.exec(url) ?? [];
    const names = path.split("/");
    const isIndex = /^(index\.\w+)?$/.test(names.pop() + rest);
    for (const [depth, name] of names.entries()) {
      const key = `/${names.slice(0, depth + 1).join("/")}/`;
      const folder = folders.get(key) ?? { name: formatAddress(name), title: "", pages: 0, depth };
      if (isIndex && depth === names.length - 1) folder.title = title.replace(/\s[-–—|·]\s.*/, "");
      folder.pages++;
      folders.set(key, folder);
    }
  }
  const parts = [...folders].filter(([, folder]) => folder.pages > 1 && folder.pages < pages.length);
  const top = parts.reduce((least, [, { depth }]) => Math.min(least, depth), Infinity);
  return parts
    .filter(([, { depth }]) => depth <= top + 1)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .slice(0, most)
    .map(([path, { name, title, pages, depth }]) => [
      path,
      `${"\u2003".repeat(depth - top)}${title || name} (${pages})`,
    ]);
}
