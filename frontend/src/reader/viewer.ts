import type { Schema } from "../api/client";
import { saveFile } from "../shell/saveFile";

type Location = Schema<"Location">;

export function viewerFor({ saved, type }: Location): "page" | "pdf" | "file" | "unsaved" {
  if (!saved) return "unsaved";
  if (type.startsWith("application/pdf")) return "pdf";
  return /^(text\/|image\/|audio\/|video\/)/.test(type) ? "page" : "file";
}

export const isFramed = (place: Location) => ["page", "pdf"].includes(viewerFor(place));

interface Look {
  theme: "light" | "dark";
  readingView: boolean;
  /** The page that a frameset shows, for its reading view. */
  frame?: string;
}

/** Where a copy is served. With a look, that is the frame's address. */
export function sourceOf(place: Location, capture: number | undefined, look?: Look): URL {
  const kept = place.heldBack ? [...place.versions, place.heldBack] : place.versions;
  const source = new URL(kept.find((version) => version.capture === capture)?.readerUrl ?? place.readerUrl);
  const view = viewerFor(place) === "pdf" ? "pages" : look?.readingView && "clean";
  if (look && view) {
    source.searchParams.set("view", view);
    source.searchParams.set("theme", look.theme);
    if (look.frame) source.searchParams.set("frame", look.frame);
  }
  return source;
}

export function getFile(place: Location, capture: number | undefined) {
  const source = sourceOf(place, capture);
  source.searchParams.set("download", "");
  return saveFile(source.href, place.filename ?? "");
}

const zooms = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3];

export const nextZoom = (zoom: number, direction: 1 | -1) =>
  (direction > 0 ? zooms.find((step) => step > zoom) : zooms.findLast((step) => step < zoom)) ?? zoom;
