package reason

// Why a file of cookies is of no use.
const (
	CookiesBadJSON   Code = "cookies_bad_json"
	CookiesExpired   Code = "cookies_expired"
	CookiesElsewhere Code = "cookies_elsewhere"
)
