import { svelte } from "@sveltejs/vite-plugin-svelte";
import { cp } from "node:fs/promises";
import { basename, join } from "node:path";
import { defineConfig, type Plugin } from "vitest/config";
import { languages } from "./vite.languages.ts";

/** The reader serves pdf.js on its own origin, and only for a PDF. The part that runs a PDF's scripts is left out. */
const pdfjs: Plugin = {
  name: "pdfjs",
  async writeBundle({ dir = "dist" }) {
    const builds = ["legacy/build/pdf.min.mjs", "legacy/build/pdf.worker.min.mjs"];
    for (const part of [...builds, "cmaps", "iccs", "standard_fonts", "wasm"]) {
      const source = join(import.meta.dirname, "node_modules/pdfjs-dist", part);
      await cp(source, join(dir, "pdfjs", basename(part)), { recursive: true });
    }
  },
};

// public/.gitkeep is copied into dist with the rest, which keeps the Go embed valid and the checkout clean.
export default defineConfig({
  plugins: [svelte(), languages, pdfjs],
  build: { target: ["safari16", "chrome110", "firefox115"], assetsInlineLimit: 0, reportCompressedSize: false },
  test: { include: ["src/**/*.test.ts"] },
});
