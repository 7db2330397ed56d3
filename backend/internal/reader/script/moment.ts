// A passage of a transcript stands for a moment of its video.

/** Seeks to the moment that an element names, if it is such a passage, and gives the player. */
export function seekTo(passage: Element): HTMLMediaElement | undefined {
  const transcript = passage.closest<HTMLElement>("[data-sitekeep-transcript]");
  const seconds = new URLSearchParams(passage.id).get("t");
  if (!transcript || seconds === null) return undefined;
  const player =
    document.querySelectorAll<HTMLMediaElement>("video,audio")[Number(transcript.dataset.sitekeepTranscript)];
  if (player) player.currentTime = Number(seconds);
  return player;
}
