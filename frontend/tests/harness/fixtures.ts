import { test as base, expect, type FrameLocator } from "@playwright/test";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Backend } from "./backend";
import { Person, type Hands } from "./person";
import { Website } from "./website";

interface Fixtures {
  hands: Hands;
  home: string;
  website: Website;
  backend: Backend;
  person: Person;
  /** The saved page in the reader. */
  frame: FrameLocator;
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from that pattern */
export const test = base.extend<Fixtures>({
  hands: ["mouse", { option: true }],
  permissions: ["clipboard-read", "clipboard-write"],
  home: async ({}, use) => {
    const home = await mkdtemp(join(tmpdir(), "sitekeep-test-"));
    await use(home);
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  },
  website: async ({}, use) => {
    const website = await new Website().start();
    await use(website);
    website.stop();
  },
  backend: async ({ home }, use) => {
    const backend = await new Backend(home).start();
    await use(backend);
    await backend.stop();
  },
  // Every journey also shows that the app throws no error and asks nothing of any other computer.
  person: async ({ page, hands }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("request", (request) => {
      if (/^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url())) faults.push(`asked for ${request.url()}`);
    });
    await use(new Person(page, hands));
    expect(faults).toEqual([]);
  },
  frame: ({ page }, use) => use(page.frameLocator("iframe:not(.leaving):not([hidden])")),
});

export { expect };
