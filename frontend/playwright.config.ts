import { defineConfig } from "@playwright/test";
import type { Hands } from "./tests/harness/person";
import { chromium } from "./tests/harness/programs";

// Journeys are made twice, so that between them both ways of working and both themes are checked.
export default defineConfig<{ hands: Hands }>({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: {
    locale: "en-GB",
    viewport: { width: 1200, height: 800 },
    actionTimeout: 60_000,
    contextOptions: { reducedMotion: "reduce" },
    channel: chromium ? undefined : "chrome",
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
  projects: [
    { name: "window", testMatch: process.platform === "linux" ? "window.spec.ts" : [] },
    {
      name: "mouse",
      testMatch: ["journeys/*.spec.ts", "reader/*.spec.ts", "certificate.spec.ts", "guards.spec.ts", "scale.spec.ts"],
      testIgnore: /journeys.(trouble|choosing|signin|missing|narrow)/, // their buttons are like those of the others
      use: { hands: "mouse", colorScheme: "light" },
    },
    { name: "keyboard", testMatch: "journeys/*.spec.ts", use: { hands: "keyboard", colorScheme: "dark" } },
  ],
});
