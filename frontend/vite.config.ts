import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";

// public/.gitkeep is copied into dist with the rest, which keeps the Go embed valid and the checkout clean.
export default defineConfig({
  plugins: [svelte()],
  build: { target: ["safari16", "chrome110", "firefox115"], assetsInlineLimit: 0, reportCompressedSize: false },
  test: { include: ["src/**/*.test.ts"] },
});
