import type { Schema } from "../api/client";

type Location = Schema<"Location">;

export function viewerFor({ saved, type }: Location): "page" | "pdf" | "file" | "unsaved" {
  if (!saved) return "unsaved";
  if (type.startsWith("application/pdf")) return "pdf";
  return /^(text\/|image\/|audio\/|video\/)/.test(type) ? "page" : "file";
}

/** The frame's address. With a theme, it asks for the reading view. */
export function sourceOf(place: Location, capture: number | undefined, theme: "light" | "dark" | undefined): string {
  const kept = place.heldBack ? [...place.versions, place.heldBack] : place.versions;
  const source = new URL(kept.find((version) => version.capture === capture)?.readerUrl ?? place.readerUrl);
  if (theme && viewerFor(place) === "page") {
    source.searchParams.set("view", "clean");
    source.searchParams.set("theme", theme);
  }
  return source.href;
}

const zooms = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3];

export const nextZoom = (zoom: number, direction: 1 | -1) =>
  (direction > 0 ? zooms.find((step) => step > zoom) : zooms.findLast((step) => step < zoom)) ?? zoom;
