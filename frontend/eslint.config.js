// Runs from the repository's root, so that it covers the page scripts of Go packages too.
import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

const project = (name) => ({ project: name, tsconfigRootDir: import.meta.dirname });

export default defineConfig(
  globalIgnores(["**/dist/", "**/testdata/", "build/", "frontend/test-results/", "frontend/src/api/schema.d.ts"]),
  js.configs.recommended,
  { files: ["**/*.ts"], extends: [typescript.configs.recommendedTypeChecked] },
  // Only svelte-check knows the types that cross between components.
  { files: ["**/*.svelte"], extends: [typescript.configs.recommended], rules: { "no-undef": "off" } },
  svelte.configs.recommended,
  { files: ["**/script/**/*.ts"], languageOptions: { parserOptions: project("tsconfig.scripts.json") } },
  { files: ["frontend/**/*.ts"], languageOptions: { parserOptions: project("tsconfig.json") } },
  { files: ["**/*.svelte", "**/*.svelte.ts"], languageOptions: { parserOptions: { parser: typescript.parser } } },
  { rules: { eqeqeq: ["error", "smart"], "max-lines": ["error", 400], "no-eval": "error" } },
);
