// Files that the page made and shows through blob: addresses, even those that it has since revoked.

import { makeFile } from "../world/host";
import { warn } from "../world/page";
import { wrap } from "../world/patch";

const blobs = new Map<string, Blob | MediaSource>();
const largest = 50 << 20;

export function installBlobs(): void {
  wrap(URL, "createObjectURL", (call, _, [source]) => {
    const address = call();
    blobs.set(address, source);
    return address;
  });
}

export function blobAt(address: string): Blob | undefined {
  const source = blobs.get(address);
  return source instanceof Blob ? source : undefined;
}

export const isStream = (address: string): boolean => blobs.has(address) && !(blobs.get(address) instanceof Blob);

/** Which in turn, of all that the page made, an address was. */
export const turnOf = (address: string): number => [...blobs.keys()].indexOf(address);

export async function saveBlob(blob: Blob): Promise<string> {
  const base = /css|html/.test(blob.type) ? document.baseURI : "";
  return blob.size > largest ? "" : makeFile(await blob.arrayBuffer(), blob.type, base);
}

/** Replaces each blob address in markup or CSS by that of a saved file. */
export async function withBlobsSaved(text: string): Promise<string> {
  if (!blobs.size) return text;
  const pattern = /blob:[^\s"'()]*?\/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
  const saved = new Map<string, string>();
  for (const address of new Set(text.match(pattern))) {
    const blob = blobs.get(address);
    if (!(blob instanceof Blob)) continue;
    const file = await saveBlob(blob);
    if (file) saved.set(address, file);
    else warn("blob");
  }
  return text.replace(pattern, (address) => saved.get(address) ?? address);
}
