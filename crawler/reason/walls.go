package reason

// ConsentPage is for a page that a consent page stands before, and that no private answer opened.
const ConsentPage Code = "consent_page"
