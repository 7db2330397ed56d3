import type { Locator } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "../harness/fixtures";
import { isolated, sitekeep } from "../harness/programs";
import { entries, html, marked, read } from "../harness/shelf";

/** Plays on from where a video stands until its picture moves, and tells the time and the subtitle that shows. */
const playOn = (video: Locator) =>
  video.evaluate(async (player: HTMLVideoElement) => {
    const from = player.currentTime;
    player.muted = true;
    await player.play();
    while (player.currentTime < from + 0.2) await new Promise((shown) => player.requestVideoFrameCallback(shown));
    player.pause();
    const cues = [...player.textTracks].flatMap((track) =>
      track.mode === "showing" ? [...(track.activeCues ?? [])] : [],
    );
    return { from, subtitles: cues.map((cue) => (cue as VTTCue).text) };
  });

test("a hit in subtitles opens a saved stream at that moment, and a folder plays it from disk", async ({
  page,
  backend,
  website,
  frame,
  home,
}) => {
  const encode =
    "-f lavfi -i testsrc=d=60:s=96x64:r=5 -pix_fmt yuv420p -c:v libx264 -g 10 -hls_time 30 -hls_playlist_type vod talk.m3u8";
  execFileSync("ffmpeg", encode.split(" "), { cwd: home, stdio: "pipe" });
  for (const name of ["talk.m3u8", "talk0.ts", "talk1.ts"])
    website.extra[`/${name}`] = { type: "application/octet-stream", body: readFileSync(join(home, name)) };
  const preamble = "Good morning to you all. ".repeat(400); // so that the passage is far below its video
  website.extra["/talk.vtt"] = {
    type: "text/vtt",
    body: `WEBVTT\n\n00:01.000 --> 00:05.000\n${preamble}\n\n00:42.000 --> 00:55.000\nLimpets graze at night\n`,
  };
  website.extra["/"] = html(`<title>A talk</title>${entries(1, 30)}
    <video src="talk.m3u8" controls><track src="talk.vtt" srclang="en" default></video>${entries(31, 60)}`);
  const site = await backend.save(website.url, { scope: "page" });
  const atLimpets = { from: 42, subtitles: ["Limpets graze at night"] };

  await read(page, backend, site);
  await expect(frame.getByText("Entry 1.")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox", { name: "Search" }).pressSequentially("limpets\n");
  await expect.poll(() => marked(frame.locator("video"), "term")).toEqual(["Limpets"]);
  await expect(frame.locator("video")).toBeInViewport({ ratio: 0.9 });
  expect(await playOn(frame.locator("video"))).toEqual(atLimpets);
  await page.getByRole("button", { name: "Reading view" }).click();
  await expect(frame.locator("main video")).toHaveJSProperty("currentTime", 42);
  expect(await playOn(frame.locator("main video"))).toEqual(atLimpets);

  execFileSync(sitekeep, ["export", site, join(home, "folder")], { env: isolated(home), stdio: "pipe" });
  await page.goto(pathToFileURL(join(home, "folder", "index.html")).href);
  await page.locator("video").evaluate((player: HTMLVideoElement) => (player.currentTime = 42));
  expect(await playOn(page.locator("video"))).toEqual(atLimpets);
});
