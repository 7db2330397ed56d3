import { expect } from "@playwright/test";
import { execFile, spawn, type ChildProcess } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { firstLine, stop } from "./programs";

/** An X server with a window manager, and the hands and eyes of someone in front of it. */
export class Display {
  name = "";
  /** The screen as it is now, in the format of xwd. */
  readonly picture: string;
  #programs: ChildProcess[] = [];

  constructor(readonly folder: string) {
    this.picture = join(folder, "Xvfb_screen0");
  }

  async start() {
    const screen = ["-screen", "0", "1440x960x24", "-fbdir", this.folder];
    const server = spawn("Xvfb", ["-displayfd", "1", ...screen, "-nolisten", "tcp", "-noreset"]);
    this.#programs.unshift(server);
    this.name = `:${await firstLine(server.stdout)}`;
    const manager = spawn("openbox", ["--sm-disable", "--startup", "echo ready"], { env: this.#environment });
    this.#programs.unshift(manager);
    await firstLine(manager.stdout);
    return this;
  }

  async stop() {
    for (const program of this.#programs) await stop(program);
  }

  async xdotool(...args: (string | number)[]) {
    const { stdout } = await promisify(execFile)("xdotool", args.map(String), { env: this.#environment });
    return stdout.trim();
  }

  press = (keys: string) => this.xdotool("key", keys);
  enter = (text: string) => this.xdotool("type", `${text}\r`);

  /** The name and size of the window that has the keyboard. */
  async focused() {
    const facts = await this.xdotool("getactivewindow", "getwindowname", "getwindowgeometry").catch(() => "");
    return { title: facts.split("\n")[0], size: /Geometry: (\S+)/.exec(facts)?.[1] };
  }

  shows = (colour: number) => expect.poll(() => this.#find(colour), `#${colour.toString(16)} shows`).toBeDefined();
  hides = (colour: number) => expect.poll(() => this.#find(colour), `#${colour.toString(16)} goes`).toBeUndefined();

  async click(colour: number) {
    await this.shows(colour);
    await this.xdotool("mousemove", ...((await this.#find(colour)) ?? []), "click", 1);
  }

  /** A point in the first patch of a colour that is too wide for an icon and too tall for a line or a progress bar. */
  async #find(colour: number) {
    const [patchWidth, patchHeight] = [48, 8];
    const dump = await readFile(this.picture);
    const [width, height, stride] = [dump.readUInt32BE(16), dump.readUInt32BE(20), dump.readUInt32BE(48)];
    const pixels = dump.subarray(dump.length - height * stride);
    const matches = (x: number, y: number) => pixels.readUIntLE(y * stride + x * 4, 3) === colour;
    for (let y = 0; y < height - patchHeight; y++) {
      for (let x = 0, run = 0; x < width; x += 4) {
        run = matches(x, y) && matches(x, y + patchHeight / 2) && matches(x, y + patchHeight - 1) ? run + 4 : 0;
        if (run >= patchWidth) return [x - patchWidth / 2, y + patchHeight];
      }
    }
  }

  get #environment() {
    return { ...process.env, DISPLAY: this.name };
  }
}
