const passwordCodes = ["sign_in_needed", "password_refused"];
const pageCodes = [
  "behind_sign_in",
  "not_for_member",
  "session_expired",
  "sign_in_refused",
  "password_not_asked",
  "forbidden",
  "bot_check",
];

/** The site asks for a name and password in the browser's own box, which a sign-in window can't hand over. */
export const asksPassword = (code = "") => passwordCodes.includes(code);

export const signInMayHelp = (code = "") => asksPassword(code) || pageCodes.includes(code);
