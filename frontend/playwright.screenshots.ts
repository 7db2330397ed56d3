import { defineConfig } from "@playwright/test";
import tests from "./playwright.config";

// Pictures of every screen, for a person to look at: test-results/screenshots/LANGUAGE-THEME-WIDTH/.
export default defineConfig({
  ...tests,
  timeout: 900_000,
  outputDir: "test-results/screenshots",
  projects: ["en-GB", "zh-CN", "de", "ar"].map((locale) => ({
    name: locale.slice(0, 2),
    testMatch: "screenshots.spec.ts",
    use: { locale },
  })),
});
