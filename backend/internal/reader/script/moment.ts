// A passage of a transcript stands for a moment of its video.

function playerOf(passage: Element): HTMLMediaElement | undefined {
  const number = passage.closest<HTMLElement>("[data-sitekeep-transcript]")?.dataset.sitekeepTranscript;
  return document.querySelectorAll<HTMLMediaElement>("video,audio")[Number(number)];
}

/** Seeks to the moment that an element names, if it is such a passage, and gives the player. */
export function seekTo(passage: Element): HTMLMediaElement | undefined {
  const [player, seconds] = [playerOf(passage), new URLSearchParams(passage.id).get("t")];
  if (!player || seconds === null) return undefined;
  player.currentTime = Number(seconds);
  return player;
}

/** The player in which some words are spoken, if the address names their moment. */
export function playerSaying(words: Range): HTMLMediaElement | undefined {
  const passage = document.querySelector(":target");
  return passage?.nextElementSibling?.contains(words.startContainer) ? playerOf(passage) : undefined;
}

/** WebKit, which draws the app's window, passes over a page's choice of subtitles. */
export function showDefaultSubtitles(): void {
  for (const player of document.querySelectorAll("video")) {
    const chosen = player.querySelector<HTMLTrackElement>("track[default]");
    if (chosen) chosen.track.mode = "showing";
  }
}
