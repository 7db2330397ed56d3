// Gives the browser's own scrolling to boxes that only a script could move: drawn scroll bars, tickers, smooth-scrolling pages.

import { force, lineage, namesOf, textOf } from "../dom";
import { survey } from "../usable/sight";
import { coversWindow } from "../usable/views";
import { listened } from "../world/listeners";
import { edit } from "../world/page";

const scrollerNames = /\b(scroll(er|bar|box|pane)?|marquee|ticker)\b/;
/** Less than this is a stray margin or an ornament. */
const leastCutOff = 40;

export function freeScrollers(): void {
  if (!document.body) return;
  const sight = survey();
  for (const box of sight.clipped) {
    if (box.scrollHeight < box.clientHeight + leastCutOff || !textOf(box, 1) || !sight.shows(box)) continue;
    const isPage = coversWindow(box) && textOf(box).length * 2 > textOf(document.body).length;
    if (isPage && sight.fixed.has(box)) {
      edit(() => {
        force(box, { position: "static", overflow: "visible", height: "auto" });
        force(document.body, { height: "auto" });
      });
    } else if (
      box.scrollTop > 0 ||
      scrollerNames.test(namesOf(box)) ||
      lineage(box, isPage ? Infinity : 2).some(
        (above) => listened.wheeled.has(above) && (isPage || above !== document.documentElement),
      )
    ) {
      edit(() => force(box, { "overflow-y": "auto", "scrollbar-width": "thin" }));
    }
  }
}
