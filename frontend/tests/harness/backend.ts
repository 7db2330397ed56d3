import { expect } from "@playwright/test";
import { spawn, type ChildProcess } from "node:child_process";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import createClient, { type Client } from "openapi-fetch";
import type { components, paths } from "../../src/api/schema";
import { firstLine, isolated, sitekeep, stop } from "./programs";

/** A real `sitekeep serve`, with a library of its own. */
export class Backend {
  address = "";
  origin = "";
  secret = "";
  api!: Client<paths>;
  protected process?: ChildProcess;

  constructor(readonly home: string) {}

  async start(environment: NodeJS.ProcessEnv = {}) {
    await this.stop();
    const child = spawn(sitekeep, ["serve", "--no-open"], {
      env: { ...isolated(this.home), ...environment },
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.process = child;
    const { origin, hash } = new URL(await firstLine(child.stdout));
    this.connect(origin, hash.replace("#secret=", ""));
    return this;
  }

  protected connect(origin: string, secret: string) {
    [this.address, this.origin, this.secret] = [`${origin}/#secret=${secret}`, origin, secret];
    this.api = createClient<paths>({ baseUrl: origin, headers: { "X-Sitekeep-Secret": secret } });
  }

  async stop() {
    if (this.process) await stop(this.process);
  }

  async sites() {
    return (await this.api.GET("/api/sites")).data?.sites ?? [];
  }

  /** Chooses a browser that is then uninstalled. */
  async loseBrowser() {
    const browser = join(this.home, "chromium");
    await writeFile(browser, "#!/bin/sh\n", { mode: 0o755 });
    const { data: settings } = await this.api.GET("/api/settings");
    if (settings) await this.api.PUT("/api/settings", { body: { ...settings, browser } });
    await rm(browser);
  }

  /** Starts a save, without the browser unless the options ask for it. */
  async begin(address: string, options: components["schemas"]["Options"] = {}) {
    const { data, error } = await this.api.POST("/api/sites", {
      body: { address, options: { pace: "fast", render: "never", ...options } },
    });
    if (!data) throw new Error(error.detail);
    return data.id;
  }

  async save(address: string, options: components["schemas"]["Options"] = {}) {
    const id = await this.begin(address, options);
    await expect.poll(async () => (await this.sites()).find((site) => site.id === id)?.state).toBe("done");
    await this.api.POST("/api/index/catch-up");
    return id;
  }
}
