// What Sitekeep tells the interface arrives in the fragment, which no server sees.
// It leaves the address at once, and survives a reload in this tab only.
const given = new URLSearchParams(location.hash.slice(1));
if (given.get("secret")) {
  given.forEach((value, name) => sessionStorage.setItem(name, value));
  history.replaceState(null, "", "#/");
}

export const secret = sessionStorage.getItem("secret") ?? "";

/** The window names the system's language, which a web view may not know. */
export const systemLanguages = sessionStorage.getItem("language")?.split(",") ?? navigator.languages;
