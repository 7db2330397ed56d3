const key = "secret";

// The secret arrives in the fragment, which no server sees. It leaves the address at once, and survives a reload in this tab only.
function takeSecret(): string {
  const given = new URLSearchParams(location.hash.slice(1)).get(key);
  if (given) {
    sessionStorage.setItem(key, given);
    history.replaceState(null, "", "#/");
  }
  return sessionStorage.getItem(key) ?? "";
}

export const secret = takeSecret();
