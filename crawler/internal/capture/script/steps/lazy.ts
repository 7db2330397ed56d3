// Gives their real addresses to the lazy files that scrolling did not reach, such as those in later slides.

import { force, select } from "../dom";
import { recipe, withAnyAttribute } from "../recipe";
import { page } from "../world/page";

const { sources, srcsets, backgrounds, placeholders } = recipe.lazy;

const addressIn = (element: Element, names: string[]): string | undefined =>
  names.map((name) => element.getAttribute(name)?.trim() ?? "").find((value) => /^[^{}\s]*[./][^{}]*$/.test(value));

function isPlaceholder(picture: HTMLImageElement, wanted: string, uses: Map<string, number>): boolean {
  const src = picture.getAttribute("src") ?? "";
  if (src === wanted || src.startsWith("blob:")) return false;
  const isStub = new RegExp(`(${placeholders.join("|")})[^/]*$`, "i").test(src);
  return (
    !src ||
    src.startsWith("data:") ||
    isStub ||
    (uses.get(src) ?? 0) > 1 ||
    (picture.complete && picture.naturalWidth === 1)
  );
}

function wake(element: HTMLElement, attribute: string, address: string): void {
  element.setAttribute(attribute, address);
  // The usual libraries keep a picture transparent or blurred until they change its class.
  if (element.classList.replace("lazyload", "lazyloaded") || /lazy|loading/.test(element.className))
    force(element, { opacity: "1", filter: "none" });
  page.reworked = true;
}

export function wakeLazyFiles(): void {
  const lazy = select<HTMLImageElement>(`:is(img,iframe,video,source):is(${withAnyAttribute(sources)})`);
  const uses = new Map<string, number>();
  for (const element of lazy) {
    const src = element.getAttribute("src") ?? "";
    uses.set(src, (uses.get(src) ?? 0) + 1);
  }
  for (const element of lazy) {
    const address = addressIn(element, sources);
    const waits =
      address &&
      (element.localName === "img"
        ? isPlaceholder(element, address, uses)
        : /^(about:blank)?$/.test(element.getAttribute("src") ?? ""));
    // A frame may be waiting for consent rather than to be seen.
    if (waits && (element.localName !== "iframe" || /lazy/.test(element.className))) wake(element, "src", address);
  }
  for (const name of srcsets)
    for (const element of select(`:is(img,source)[${name}]:is(:not([srcset]),[srcset^='data:'])`))
      wake(element, "srcset", element.getAttribute(name) ?? "");
  for (const element of select(withAnyAttribute(backgrounds))) {
    const address = addressIn(element, backgrounds);
    if (
      !address ||
      address.includes("(") ||
      element.style.backgroundImage ||
      getComputedStyle(element).backgroundImage !== "none"
    )
      continue;
    element.style.backgroundImage = `url(${JSON.stringify(address)})`;
    page.reworked = true;
  }
}
