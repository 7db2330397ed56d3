import type { Hit } from "./reading";

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  text = "",
  className = "",
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.textContent = text;
  if (className) made.className = className;
  return made;
}

export function hitElement(hit: Hit): HTMLLIElement {
  const item = element("li");
  item.dir = "auto";
  const link = element("a", hit.title || hit.path);
  link.href = addressOf(hit);
  item.append(link);
  if (hit.section && !hit.title.startsWith(hit.section)) item.append(element("p", hit.section, "section"));
  const snippet = element("p", "", "snippet");
  let shown = 0;
  for (const [start, end] of hit.marks) {
    snippet.append(hit.snippet.slice(shown, start), element("mark", hit.snippet.slice(start, end)));
    shown = end;
  }
  snippet.append(hit.snippet.slice(shown));
  item.append(snippet, element("p", hit.path, "path"));
  return item;
}

/** The page at its section, with a text fragment by which browsers highlight the match and scroll to it. */
function addressOf({ path, fragment, snippet, firstEnd, marks }: Hit): string {
  const file = `./${path.split("/").map(encodeURIComponent).join("/")}`;
  const [first] = marks;
  if (!first || !/\.x?html?$/i.test(path)) return fragment ? `${file}#${fragment}` : file;
  const escape = (text: string): string => encodeURIComponent(text).replaceAll("-", "%2D");
  // The words after the match tell it from the same word further up the page. They can't span paragraphs.
  const after = /^[^\s，。…]*(?: [^\s，。…]+){0,3}(?=[ ，。]|$)/.exec(snippet.slice(first[1], firstEnd))?.[0].trim();
  return `${file}#${fragment}:~:text=${escape(snippet.slice(...first))}${after ? `,-${escape(after)}` : ""}`;
}
