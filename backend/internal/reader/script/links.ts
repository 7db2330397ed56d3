import type { PageMessage } from "./protocol";

// Elements are told by name: instanceof fails for those of another frame.
function linkOf(event: Event): Element | undefined {
  return (event.composedPath() as Element[]).find(
    (node) => ["a", "area"].includes(node.localName) && hrefOf(node) !== null,
  );
}

function hrefOf(link: Element): string | null {
  return link.getAttribute("href") ?? link.getAttribute("xlink:href");
}

function targetOf(link: Element): string {
  return link.getAttribute("target") ?? link.ownerDocument.querySelector("base")?.target ?? "";
}

/** The frame of this page that a link opens in, as in a frameset, or null if it replaces the page. */
function frameFor(link: Element): Window | null {
  const target = targetOf(link);
  const own = link.ownerDocument.defaultView;
  if (target === "" || target === "_self") return own === window ? null : own;
  const search = (page: Document | null): Window | null => {
    for (const frame of page?.querySelectorAll<HTMLIFrameElement>("iframe, frame") ?? []) {
      const found = frame.name === target ? frame.contentWindow : search(frame.contentDocument);
      if (found) return found;
    }
    return null;
  };
  return search(document);
}

function siteOf(address: string): string {
  return address.split("/")[2]?.replace(/^www\./, "") ?? "";
}

interface Following {
  root: string;
  /** The page's own. */
  address: string;
  tell: (message: PageMessage) => void;
  jump: (fragment: string) => void;
}

/** Keeps every click from navigating the frame, so that the app owns history and nothing reaches the network. */
export function watchLinks(page: Document, { root, address: own, tell, jump }: Following): void {
  const follow = (event: MouseEvent): void => {
    const link = linkOf(event);
    if (!link || event.button > 1) return;
    const href = hrefOf(link) ?? "";
    const name = link.getAttribute("download");
    const isFile = href.startsWith(`${root}/file/`);
    if (isFile && name === null) return;
    event.preventDefault();
    if (name !== null && (isFile || href.startsWith("data:"))) {
      tell({ type: "saveFile", address: new URL(href, location.origin).href, name });
      return;
    }
    if (href === "#sitekeep-nowhere" || href.startsWith("data:")) return;
    if (href.startsWith("#")) {
      if (page === document) jump(href.slice(1));
      else page.getElementById(href.slice(1))?.scrollIntoView();
      return;
    }
    if (!href.startsWith(`${root}/page?`)) {
      tell({ type: "outside", address: href });
      return;
    }
    const local = new URL(href, location.origin);
    const address = local.searchParams.get("url") ?? "";
    const frame = frameFor(link);
    if (frame && siteOf(address) === siteOf(own)) frame.location.replace(local.href);
    else if (address === own && local.hash) jump(local.hash.slice(1));
    else tell({ type: "navigate", address: address + local.hash });
  };
  page.addEventListener("click", follow, true);
  page.addEventListener("auxclick", follow, true);
}

/** Hands the site's own search box, which has lost its server, to the app's search. */
export function watchSearchBoxes(page: Document, tell: (message: PageMessage) => void): void {
  const box = "input[data-sitekeep-search]";
  const search = (event: Event, input: HTMLInputElement | null | undefined): void => {
    if (!input) return;
    event.preventDefault();
    tell({ type: "search", query: input.value });
  };
  page.addEventListener("keydown", (event) => {
    const target = event.composedPath()[0] as HTMLInputElement;
    if (event.key === "Enter" && !event.isComposing && target.matches(box)) search(event, target);
  });
  page.addEventListener("click", (event) => {
    const button = (event.composedPath() as HTMLInputElement[]).find((node) => ["submit", "image"].includes(node.type));
    search(event, button?.form?.querySelector<HTMLInputElement>(box));
  });
}
