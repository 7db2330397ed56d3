// Controls that lead to another page by script become links.

import { childrenOf, lineage, namesOf, select } from "../dom";
import { isLink } from "./controls";
import { isSafeToPress } from "./press";
import type { Addition } from "./probe";
import { cover, disarm, surfacesOf } from "./wiring";

/** A handler that does nothing but go to an address, perhaps in another frame. */
const goesTo =
  /^(?:javascript:)?\s*(?:(?:window|document|self|top|parent)\.(?:(\w+)\.)?)?(?:document\.)?location(?:\.href)?\s*=\s*(['"])([^'"#:][^'"]*)\2[\s;]*(?:return false[\s;]*)?$/;
const handlerOf = (control: Element): string => control.getAttribute("onclick") ?? control.getAttribute("href") ?? "";

/** Links whose address stands in their handler, and which therefore need no press. */
export function writtenLinks(): Addition[] {
  return select("[onclick*=location],a[href^='javascript:' i][href*=location]").flatMap((control) => {
    const written = goesTo.exec(handlerOf(control))?.[3];
    const isFree =
      !isLink(control) && !control.querySelector("a[href],input,select,textarea") && isSafeToPress(control);
    return written && isFree && URL.canParse(written, document.baseURI)
      ? makeLink(control, new URL(written, document.baseURI).href)
      : [];
  });
}

/** A search button that links to this page with an empty query would have every page saved twice. */
export function unlinkSearchButtons(): void {
  for (const link of select<HTMLAnchorElement>("a[href$='=']")) {
    const isSearch = lineage(link, 2).some((part) => /\bsearch (button|btn|toggle)\b/.test(namesOf(part)));
    if (isSearch && link.pathname === location.pathname) link.removeAttribute("href");
  }
}

export function makeLink(control: HTMLElement, address: string): Addition {
  const build = (): void => {
    if (!control.isConnected) return;
    const frame = goesTo.exec(handlerOf(control))?.[1];
    const holders =
      control.localName === "tr" ? childrenOf(control).filter((cell) => !cell.querySelector("a[href]")) : [control];
    const links =
      control instanceof HTMLAnchorElement
        ? [control]
        : cover(holders.map(disarm).flatMap(surfacesOf), { href: address });
    for (const link of links) {
      link.setAttribute("href", address);
      if (frame && !/^(document|window)$/.test(frame)) link.setAttribute("target", frame);
    }
  };
  return { near: control, build };
}
