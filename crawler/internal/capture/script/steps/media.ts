// Gives plain video and sound the browser's own controls, and each streaming player the address of its stream.

import { childrenOf, floats, force, lineage, select, textOf } from "../dom";
import { isStream, turnOf } from "../freeze/blobs";
import { page, warn } from "../world/page";
import { manifests } from "../world/work";

/** Whether a player shows something that can't be saved. */
export const streams = (player: HTMLMediaElement): boolean =>
  !!player.srcObject || (isStream(player.src) && !manifests.size);

const hasSource = (player: Element): boolean => !!(player.getAttribute("src") ?? player.querySelector("source[src]"));

/** Players ask for their streams in the order in which they are set up. One that names its own has that. */
function nameStreams(players: HTMLMediaElement[]): void {
  const left = new Set(manifests);
  const turn = (player: HTMLMediaElement) => (isStream(player.src) ? turnOf(player.src) : players.length + left.size);
  const fed = players.filter((player) => isStream(player.src) || !hasSource(player)).sort((a, b) => turn(a) - turn(b));
  const own = fed.map((player) => [...player.querySelectorAll("source")].find(({ src }) => left.delete(src))?.src);
  for (const [i, player] of fed.entries()) {
    const [next] = left;
    const manifest = own[i] ?? next;
    if (manifest) {
      left.delete(manifest);
      player.setAttribute("src", manifest);
    } else if (isStream(player.src)) {
      player.setAttribute("data-sitekeep-stream", String(i));
      player.removeAttribute("src");
    }
  }
  if (left.size) warn("stream");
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
  const players = select<HTMLMediaElement>("video,audio");
  if (players.some(({ srcObject }) => srcObject)) warn("stream");
  nameStreams(players);
  for (const player of players) {
    const isScenery = player.autoplay && player.muted && player.loop;
    if (player.muted) player.setAttribute("muted", "");
    if (player.controls || isScenery || !(hasSource(player) || player.dataset.sitekeepStream)) continue;
    player.controls = page.reworked = true;
    if (player.localName === "video") uncover(player);
  }
}
