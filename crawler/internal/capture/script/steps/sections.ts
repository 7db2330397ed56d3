// Some routers name a place in a page by a parameter, as in "#/guide?id=install". Left so, each heading would be saved as a page.

import { select } from "../dom";

const parameter = /\?(id|anchor|section)=([^&#]+)$/;

function nameOfOwnPlace(link: HTMLAnchorElement): string | undefined {
  const [, name, value = ""] = parameter.exec(link.href) ?? [];
  const id = link.closest("h1,h2,h3,h4,h5,h6")?.id;
  return id &&
    [id, encodeURIComponent(id), encodeURI(id)].some((written) => written.toLowerCase() === value.toLowerCase()) &&
    /\D/.test(id)
    ? name
    : undefined;
}

/** A heading that links to itself in that way shows that the page's other links mean places too. */
export function linkSections(): void {
  const links = select<HTMLAnchorElement>("a[href*='=']").filter((link) => link.origin === location.origin);
  const name = links.map(nameOfOwnPlace).find(Boolean);
  if (!name) return;
  for (const link of links)
    link.href = link.href.replace(parameter, (whole, found: string, value: string) =>
      found === name ? `#${value}` : whole,
    );
}
