// The agent. It runs in every document before the page's own scripts, and captures the page when asked.

import { installBlobs } from "./freeze/blobs";
import { installCanvases } from "./freeze/canvases";
import { installSheets } from "./freeze/sheets";
import { capture, freezeFrame, startLoading } from "./steps";
import { listenToParent } from "./steps/frames";
import { listenForSpeakers } from "./steps/heights";
import { installChanges, watchDocument } from "./world/changes";
import { installClock } from "./world/clock";
import { installGuards, listenForDepartures } from "./world/guards";
import { installListeners } from "./world/listeners";
import { installObservers } from "./world/observers";
import { isTop } from "./world/page";
import { installPaint } from "./world/paint";
import { wrap } from "./world/patch";
import { installPreferences } from "./world/preferences";
import { installWindow } from "./world/window";
import { installWork } from "./world/work";

declare global {
  interface Window {
    __sitekeep?: { capture: typeof capture; freezeFrame: typeof freezeFrame };
  }
}

function listen(): void {
  listenForDepartures();
  listenForSpeakers();
  addEventListener("DOMContentLoaded", watchDocument, true);
  if (isTop) return;
  listenToParent(freezeFrame);
  // A frame builds itself without being asked, since its parent may be waiting to hear from it.
  addEventListener("load", () => void startLoading());
}

function install(): void {
  Object.defineProperty(window, "__sitekeep", { value: Object.freeze({ capture, freezeFrame }) });
  listen();
  installGuards();
  installPreferences();
  installClock();
  installWork();
  installChanges();
  installObservers();
  installPaint();
  installWindow();
  installListeners();
  installSheets();
  installBlobs();
  installCanvases();
  // Writing a new document removes the window's listeners.
  for (const name of ["open", "write", "writeln"] as const) {
    wrap(Document.prototype, name, (call, self) => {
      const opensAnew = self === document && document.readyState !== "loading";
      const result = call();
      if (opensAnew) listen();
      return result;
    });
  }
}

// A frame keeps its first, blank window when a document of the same origin arrives.
if (!window.__sitekeep) install();
