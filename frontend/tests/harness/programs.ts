import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";

const executable = process.platform === "win32" ? "sitekeep.exe" : "sitekeep";

/** The program under test, which `go run ./build test` has just built. */
export const sitekeep = process.env.SITEKEEP_PROGRAM ?? resolve(import.meta.dirname, "../../../build/bin", executable);

/** The system's browser; where it is not on the PATH, Playwright looks for Chrome itself. */
export const chromium = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

/** An environment in which Sitekeep keeps everything under one folder, and finds no keyring or desktop of the user's. */
export const isolated = (home: string): NodeJS.ProcessEnv => ({
  ...process.env,
  SITEKEEP_LIBRARY: join(home, "library"),
  XDG_CONFIG_HOME: join(home, "config"),
  XDG_DATA_HOME: join(home, "data"),
  XDG_STATE_HOME: join(home, "state"),
  DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(home, "no-bus")}`,
  DISPLAY: "",
  WAYLAND_DISPLAY: "",
  LANG: "C.UTF-8",
  LANGUAGE: "en",
  LC_ALL: "",
});

export async function firstLine(output: Readable): Promise<string> {
  for await (const line of createInterface(output)) {
    output.resume();
    return line;
  }
  throw new Error("the program ended without printing a line");
}

export async function stop(child: ChildProcess) {
  if (child.exitCode !== null || child.signalCode !== null) return;
  const impatience = setTimeout(() => child.kill("SIGKILL"), 10_000);
  child.kill("SIGTERM");
  await once(child, "exit");
  clearTimeout(impatience);
}
