// A page that is about to begin a download is waited out, and gains a link to the file.

import { create, select, textOf } from "../dom";
import { pattern } from "../recipe";
import { guards } from "../world/guards";
import { watchHandover } from "../world/handovers";
import { edit } from "../world/page";
import { waitForQuiet, whileLoading } from "../world/quiet";

const awaitsDownload = pattern("awaitsDownload");
const longestPage = 4000;
const longestSignpost = 400;
/** The page's own clock is moved on, so a minute costs next to nothing. */
const countdown = { ...whileLoading, reach: 61_000, horizon: 65_000, interval: 1100 };

const leavesLater = ({ text }: HTMLScriptElement): boolean =>
  text.length < 2000 &&
  /set(Timeout|Interval)/.test(text) &&
  /location(\.href)? ?=[^=]|location\.(replace|assign)/.test(text);

const namesFile = (address: string): boolean => /\.(?!s?html?|php|aspx?|jsp)\w{2,4}$/i.test(new URL(address).pathname);

export async function awaitDownload(): Promise<void> {
  const text = document.body ? textOf(document.body, longestPage) : "";
  const saysSo = text.length < longestPage && awaitsDownload(text);
  if (!saysSo && !(text.length < longestSignpost && [...document.scripts].some(leavesLater))) return;
  const frames = () => select<HTMLIFrameElement>("iframe[src]").filter((frame) => frame.offsetHeight <= 2);
  const { link } = await watchHandover(async () => guards.departure ?? waitForQuiet(countdown));
  const framed = frames().find(({ src }) => URL.canParse(src) && namesFile(src));
  const address = link?.address ?? guards.departure?.address ?? framed?.src;
  // The program makes the link, as it does for any page with this tag.
  if (address && /^https?:/.test(address) && (saysSo || namesFile(address)))
    edit(() => document.head.append(create("meta", { "http-equiv": "refresh", content: `60;url=${address}` })));
}
