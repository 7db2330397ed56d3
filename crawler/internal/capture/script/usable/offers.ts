// Buttons that hand something over by script: a file to download, a sound, or a player in a poster's place.
// Each becomes what it handed over: a link, or the browser's own player.

import { create, force, holds, labelOf, lineage, namesOf, outermost, select, textOf } from "../dom";
import { blobAt, saveBlob } from "../freeze/blobs";
import { pattern } from "../recipe";
import { onlineLink } from "../steps/frames";
import { guards } from "../world/guards";
import { watchHandover, type Handover } from "../world/handovers";
import { realFetch } from "../world/host";
import { overdue, warn } from "../world/page";
import { work } from "../world/work";
import { withData } from "./cards";
import { isLink, kindOf, pressables } from "./controls";
import { byKind, Formula } from "./formula";
import { makeLink } from "./links";
import { isSafeToPress, press, submits, warnHeldBack } from "./press";
import { isIn, withholding, type Area, type Probe } from "./probe";
import type { Difference } from "./sight";
import { findTabs, isChosen } from "./strips";
import { meansNext } from "./words";

const mostFailures = 2;
const longestLabel = 60;

const [start, end] = ["(?<![a-zà-ÿа-яё])", "(?![a-zà-ÿа-яё])"];
const offersFile = pattern("offersFile", start, end);
const plays = pattern("plays", start, end);
const namesMedia = (value: string): boolean => /\.(mp3|m4a|aac|og[ag]|opus|wav|flac|mp4|webm)\b/i.test(value);
const namesFile = (value: string): boolean => /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|epub|zip|csv)\b/i.test(value);

interface Offer {
  kind: "file" | "sound" | "video" | "stream";
  address: string;
  name?: string;
}

/** What a control says of itself: by its words, its classes, its icon, and the names and values of its attributes. */
function promiseOf(control: HTMLElement): "file" | "media" | undefined {
  const attributes = [...control.attributes].filter(({ name }) => !/^(class|style|src)/.test(name));
  const label = labelOf(control);
  const words = [
    label.length < longestLabel ? label : "",
    namesOf(control),
    control.firstElementChild ? namesOf(control.firstElementChild) : "",
    ...attributes.map(({ name, value }) => (/^(on|title|alt|aria-label)/.test(name) ? value.slice(0, 80) : name)),
  ]
    .join(" ")
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/\b(video|audio)id\b/, "$1");
  if (attributes.some(({ value }) => namesMedia(value))) return "media";
  if (offersFile(words) || attributes.some(({ value }) => namesFile(value))) return "file";
  const turnsPage = meansNext(label) && !plays(words.replace(label, ""));
  return plays(words) && !turnsPage ? "media" : undefined;
}

function findOffers(probe: Probe, area: Area): HTMLElement[] {
  const named = select("[class*=play i],[class*=video i],[class*=youtube i],[class*=audio i],[class*=sound i]");
  const pressable = new Set(pressables());
  const answers = (element: HTMLElement) => pressable.has(element) || getComputedStyle(element).cursor === "pointer";
  const found = [...new Set([...pressable, ...withData(area), ...named])].filter(
    (control) =>
      control !== document.body &&
      answers(control) &&
      isIn(area, control) &&
      !control.matches("[aria-expanded],[aria-haspopup],[role=tab],[role=tablist],[data-toggle],[data-bs-toggle]") &&
      !isLink(control) &&
      promiseOf(control) &&
      probe.isFree(control) &&
      !control.closest("[class*=pagin i],[class*=pager i]") &&
      probe.sight.shows(control) &&
      textOf(control, 400).length < 400 &&
      !control.closest("summary,label,h1,h2,h3,h4") &&
      !lineage(control, 3).some((box) =>
        [...box.querySelectorAll("video,audio")].some((own) => own.checkVisibility()),
      ) &&
      !control.querySelector("iframe[src]") &&
      control.querySelectorAll("button,[role=button]").length < 2 &&
      !submits(control) &&
      isSafeToPress(control),
  );
  // A tab may well be called "Downloads".
  const tabs = found.length ? findTabs(area.roots, probe.sight, probe.leaves).filter((set) => set.some(isChosen)) : [];
  return outermost(found.filter((control) => !tabs.flat().some((tab) => holds(tab, control) || holds(control, tab))));
}

async function fileOf({ link, bytes }: Handover): Promise<Offer | undefined> {
  const address = link?.address ?? guards.departure?.address;
  if (!address || /^https?:/.test(address)) return address ? { kind: "file", address, name: link?.name } : undefined;
  if (bytes && /^https?:/.test(bytes)) return { kind: "file", address: bytes, name: link?.name };
  const blob = blobAt(address) ?? (await (await realFetch(address)).blob());
  const made = /html|xml/.test(blob.type) ? "" : await saveBlob(blob);
  if (!made) warn("blob");
  return made ? { kind: "file", address: made, name: link?.name } : undefined;
}

function playerIn({ revealed, restyled }: Difference): Offer | undefined {
  const sourceOf = (player: HTMLMediaElement) => player.src || (player.querySelector("source")?.src ?? "");
  for (const root of [...revealed, ...restyled.filter((part) => part.localName === "iframe")]) {
    const player = [root, ...root.querySelectorAll("iframe,video,audio")].find((part) =>
      part.matches("iframe[src^=http],iframe[src^='//'],video,audio"),
    ) as HTMLMediaElement | undefined;
    const kind = player?.localName === "iframe" ? "stream" : player?.localName === "video" ? "video" : "sound";
    if (player && /^https?:/.test(sourceOf(player))) return { kind, address: sourceOf(player) };
  }
  return undefined;
}

async function tryOffer(probe: Probe, control: HTMLElement): Promise<Offer | undefined> {
  const isFile = promiseOf(control) === "file";
  const button = control.querySelector<HTMLElement>("button,[role=button],[class*=play i]") ?? control;
  let seen!: Difference;
  // A player is known by its address alone, so none is loaded.
  const run = async () => void (seen = await probe.observe(press, button));
  const handed = await watchHandover(() => withholding(!isFile && control.offsetHeight > 100, run));
  const sound = /^https?:/.test(handed.sound ?? "") ? handed.sound : isFile || handed.link ? undefined : handed.bytes;
  const shown = playerIn(seen);
  const offer: Offer | undefined = sound
    ? { kind: "sound", address: sound }
    : isFile
      ? ((await fileOf(handed)) ?? frameAsFile(seen))
      : shown;
  if (!offer && isFile && work.heldBack) warnHeldBack(control);
  if (seen.revealed.length && !(offer && seen.concealed.length)) await probe.close(control, seen.revealed);
  return offer;
}

/** An old way to start a download is to point a hidden frame at the file. */
function frameAsFile({ restyled }: Difference): Offer | undefined {
  const frame = restyled.find((part) => part instanceof HTMLIFrameElement && namesFile(part.src));
  return frame && { kind: "file", address: (frame as HTMLIFrameElement).src };
}

function build(control: HTMLElement, { kind, address, name }: Offer): void {
  if (!control.isConnected) return;
  if (kind === "file") {
    makeLink(control, address).build();
    const links = [control, ...(control.parentElement?.querySelectorAll("a") ?? [])];
    for (const link of links.filter((link) => link.getAttribute("href") === address)) {
      if (name !== undefined) link.setAttribute("download", name);
      if (address.startsWith("https://sitekeep.invalid/")) link.setAttribute("data-sitekeep-made", "");
      else if (name !== undefined) link.setAttribute("data-sitekeep-file", "");
    }
  } else if (kind === "stream") {
    makeLink(control, address).build();
    const isPoster = control.offsetHeight > 100 && !control.matches("img,a");
    const link = onlineLink(address, isPoster);
    if (isPoster) control.append(link);
    else control.after(link);
  } else {
    addPlayer(control, kind, address);
  }
}

/** A player takes a poster's place, and stands beside a button. */
function addPlayer(control: HTMLElement, kind: "sound" | "video", src: string): void {
  const player = create(kind === "video" ? "video" : "audio", { src, controls: "", preload: "none" });
  if (kind === "video" && control.offsetHeight > 100) {
    const [width, height] = [`${control.offsetWidth}px`, `${control.offsetHeight}px`];
    const poster = (control.matches("img") ? control : control.querySelector("img"))?.getAttribute("src");
    if (poster) player.setAttribute("poster", poster);
    force(player, { display: "block", width, height, "max-width": "100%" });
    if (!textOf(control, 1) || labelOf(control).length < longestLabel) force(control, { display: "none" });
  } else {
    force(player, { display: "inline-block", "vertical-align": "middle", "max-width": "100%" });
    if (kind === "sound") force(player, { height: "32px", width: "220px", margin: "0 4px" });
  }
  if (control.matches("tr")) control.lastElementChild?.append(player);
  else if (control.matches("td,th,li,dd,dt")) control.append(player);
  else control.after(player);
}

export async function tryOffers(probe: Probe, area: Area): Promise<void> {
  for (const controls of byKind(findOffers(probe, area), kindOf)) {
    const formula = new Formula();
    let last: Offer | undefined;
    let failures = 0;
    for (const control of controls) {
      const known = last && formula.predict(control);
      if (!known && (failures >= mostFailures || overdue() || !control.isConnected)) continue;
      const parts = [control, ...control.querySelectorAll("*")];
      const offer = last && known ? { ...last, address: known, name: last.name && "" } : await tryOffer(probe, control);
      failures = offer ? 0 : failures + 1;
      if (!offer) continue;
      if (!known) formula.learn(control, (last = offer).address);
      for (const part of parts) probe.tried.add(part);
      const place = area.resolve(control);
      probe.found.extensions.push(() => build(place, offer));
    }
  }
}
