// Site knowledge, which the program puts before this script. Its data files are in the recipe package.

declare const sitekeepRecipe: {
  lazy: Record<"sources" | "srcsets" | "posters" | "backgrounds" | "placeholders", string[]>;
  /** Attributes by which a framework makes a control send something. */
  scripted: Record<"methods" | "marks", string[]>;
  patterns: Record<string, string>;
};

export const recipe = sitekeepRecipe;

/** A test for one of the recipe's patterns, compiled at first use. */
export function pattern(name: string, before = "", after = ""): (text: string) => boolean {
  let compiled: RegExp | undefined;
  return (text) =>
    (compiled ??= new RegExp(`${before}(?:${recipe.patterns[name] ?? "(?!)"})${after}`, "iu")).test(text);
}

export const withAnyAttribute = (names: string[]): string => names.map((name) => `[${name}]`).join();
