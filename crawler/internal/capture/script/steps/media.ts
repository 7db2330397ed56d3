// Gives plain video and sound the browser's own controls, and says what is streamed.

import { childrenOf, floats, force, lineage, select, textOf } from "../dom";
import { isStream } from "../freeze/blobs";
import { page, warn } from "../world/page";

export function streams(player: HTMLMediaElement): boolean {
  const sources = [
    player.getAttribute("src"),
    ...[...player.querySelectorAll("source")].map((source) => source.getAttribute("src")),
  ].filter((src) => !!src);
  if (player.srcObject || isStream(player.src)) return true;
  return sources.length > 0 && sources.every((src) => /\.(m3u8|mpd)(\?|$)/.test(src ?? ""));
}

/** Hides a script's own buttons and posters, which lie over the video and no longer do anything. */
function uncover(video: HTMLElement): void {
  const area = video.offsetWidth * video.offsetHeight;
  const line = lineage(video, 4);
  for (const [i, wrapper] of line.entries()) {
    if (i === 0) continue;
    if (!area || wrapper === document.body || wrapper.offsetWidth * wrapper.offsetHeight > area * 1.2) return;
    for (const other of childrenOf(wrapper)) {
      if (
        other === line[i - 1] ||
        !floats(other) ||
        other.querySelector("video,h1,h2") ||
        (textOf(other).length > 200 && !other.querySelector("button"))
      )
        continue;
      force(other, { display: "none" });
    }
  }
}

export function freezeMedia(): void {
  for (const player of select<HTMLMediaElement>("video,audio")) {
    if (streams(player)) {
      warn("stream");
      if (isStream(player.src)) player.removeAttribute("src");
      continue;
    }
    const isScenery = player.autoplay && player.muted && player.loop;
    if (player.muted) player.setAttribute("muted", "");
    if (player.controls || isScenery || !(player.getAttribute("src") ?? player.querySelector("source[src]"))) continue;
    player.controls = page.reworked = true;
    if (player.localName === "video") uncover(player);
  }
}
