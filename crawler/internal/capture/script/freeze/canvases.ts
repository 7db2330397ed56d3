// A canvas keeps its element, so that the page's styles still fit it, and shows its drawing as a background.

import { create, force, select } from "../dom";
import { makeFile } from "../world/host";
import { overdue, warn } from "../world/page";
import { wrap } from "../world/patch";

export function installCanvases(): void {
  // WebGL otherwise clears a drawing once it has been shown.
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    wrap(prototype as HTMLCanvasElement, "getContext", (call, _, args) => {
      if (/webgl/.test(args[0])) args[1] = { ...(args[1] as object | undefined), preserveDrawingBuffer: true };
      return call();
    });
  }
}

const decode = atob.bind(window);

function bytesOf(dataAddress: string): ArrayBuffer {
  const text = decode(dataAddress.slice(dataAddress.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

/** Gives the address of a canvas's picture, "" if it cannot be read, and undefined if it is blank. */
export async function pictureOf(canvas: HTMLCanvasElement): Promise<string | undefined> {
  try {
    const picture = canvas.toDataURL();
    const blank = Object.assign(create("canvas"), { width: canvas.width, height: canvas.height });
    const mayBeBlank = picture.length < 200 + (canvas.width * canvas.height) / 15;
    return mayBeBlank && picture === blank.toDataURL() ? undefined : await makeFile(bytesOf(picture), "image/png");
  } catch {
    return ""; // it holds another site's picture, which its page may not read
  }
}

export async function freezeCanvases(): Promise<void> {
  for (const canvas of select<HTMLCanvasElement>("canvas")) {
    if (!canvas.width || !canvas.height) continue;
    const file = overdue() ? "" : await pictureOf(canvas);
    if (file === "") warn("canvas");
    if (!file) continue;
    const { backgroundImage, objectFit } = getComputedStyle(canvas);
    const size = /contain|cover/.test(objectFit) ? objectFit : "100% 100%";
    force(canvas, {
      "background-image": `url("${file}")${backgroundImage && backgroundImage !== "none" ? `,${backgroundImage}` : ""}`,
      "background-size": size,
      "background-position": "center",
      "background-repeat": "no-repeat",
      "background-origin": "content-box",
      "print-color-adjust": "exact",
    });
    // A reader with scripts turned off is shown what is inside instead.
    const alt = canvas.getAttribute("aria-label") ?? "";
    canvas.prepend(
      create("img", { src: file, alt, style: `width:${canvas.clientWidth || canvas.width}px;max-width:100%` }),
    );
  }
}
