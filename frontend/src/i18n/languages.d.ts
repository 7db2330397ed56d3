// Made by vite.languages.ts.
declare module "virtual:languages" {
  type Language = import("./catalogue").Language;
  const languages: [english: Language, ...others: Language[]];
  export default languages;
}
