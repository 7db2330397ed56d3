import { expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { Backend } from "./backend";
import type { Display } from "./display";
import { isolated, sitekeep } from "./programs";

/** Sitekeep as its icon starts it, in a window of its own. */
export class DesktopApp extends Backend {
  /** Where the system's dialogs start. */
  readonly documents = join(this.home, "documents");

  constructor(
    readonly display: Display,
    readonly language: string,
  ) {
    super(display.folder);
  }

  override async start() {
    await mkdir(this.documents, { recursive: true });
    this.process = this.launch();
    await expect(async () => {
      const card = await readFile(join(this.home, "library", "owner.json"), "utf8");
      const { origin, secret } = JSON.parse(card) as { origin: string; secret: string };
      this.connect(origin, secret);
    }).toPass({ intervals: [100] });
    return this;
  }

  launch() {
    const desktop = { DISPLAY: this.display.name, XDG_DOCUMENTS_DIR: this.documents, NO_AT_BRIDGE: "1" };
    const language = { LANG: `${this.language}.UTF-8`, LANGUAGE: this.language };
    // With no other printer, GTK prints to a file in the working folder.
    const printing = { GTK_PRINT_BACKENDS: "file" };
    return spawn(sitekeep, {
      env: { ...isolated(this.home), ...desktop, ...printing, ...language },
      cwd: this.documents,
      stdio: "ignore",
    });
  }

  get exitCode() {
    return this.process?.exitCode;
  }
}
