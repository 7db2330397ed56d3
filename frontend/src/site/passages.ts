import type { Schema } from "../api/client";

export type Stretch = Schema<"Passage"> | { kind: "skipped"; text: "" };

const context = 160;

/** Shortens the text that two versions share to what stands next to a change. */
export function abridge(passages: Schema<"Passage">[]): Stretch[] {
  return passages.flatMap((passage, at): Stretch[] => {
    if (passage.kind !== "same" || passage.text.length < 3 * context) return [passage];
    const characters = [...passage.text];
    const head = characters
      .slice(0, context)
      .join("")
      .replace(/\s\S{0,20}$/, "");
    const tail = characters
      .slice(-context)
      .join("")
      .replace(/^\S{0,20}\s/, "");
    return [
      ...(at > 0 ? [{ ...passage, text: head }] : []),
      { kind: "skipped", text: "" },
      ...(at < passages.length - 1 ? [{ ...passage, text: tail }] : []),
    ];
  });
}
