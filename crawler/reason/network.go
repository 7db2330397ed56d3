package reason

// The network.
const (
	HostNotFound      Code = "host_not_found"
	NetworkDown       Code = "network_down"
	ConnectionRefused Code = "connection_refused"
	NoAnswer          Code = "no_answer"
	ConnectionCut     Code = "connection_cut"
	BadCertificate    Code = "bad_certificate"
	NoHTTPS           Code = "no_https"
	BadReply          Code = "bad_reply"
	ProxyFailed       Code = "proxy_failed"
	TooLarge          Code = "too_large"
	TooManyRedirects  Code = "too_many_redirects"
)

// Addresses that are never asked for.
const (
	NotFetchable       Code = "not_fetchable"
	OverlongAddress    Code = "overlong_address"
	CredentialsRefused Code = "credentials_refused"
	AddressRefused     Code = "address_refused"
)

// What robots.txt says.
const (
	RobotsDisallowed Code = "robots_disallowed"
	RobotsUnreadable Code = "robots_unreadable"
	DelayAsked       Code = "delay_asked"
)

// Replies.
const (
	PageNotFound    Code = "page_not_found"
	SignInNeeded    Code = "sign_in_needed"
	Forbidden       Code = "forbidden"
	BotCheck        Code = "bot_check"
	TooManyRequests Code = "too_many_requests"
	ServerError     Code = "server_error"
	OddStatus       Code = "odd_status"
	HostResting     Code = "host_resting"
)

// Sitemaps.
const (
	SitemapBudget    Code = "sitemap_budget"
	SitemapUnread    Code = "sitemap_unread"
	SitemapMalformed Code = "sitemap_malformed"
	SitemapTooLong   Code = "sitemap_too_long"
	SitemapElsewhere Code = "sitemap_elsewhere"
	SitemapRepeated  Code = "sitemap_repeated"
)

// The text API's owner.
const (
	KeyUnknown          Code = "key_unknown"
	KeyNameTaken        Code = "key_name_taken"
	KeyNameUnfit        Code = "key_name_unfit"
	LimitOutOfRange     Code = "limit_out_of_range"
	AllowedHostUnfit    Code = "allowed_host_unfit"
	TextAPIFileUnusable Code = "text_api_file_unusable"
)

// Sessions.
const (
	CookiesUnreadable Code = "cookies_unreadable"
	CookiesMissing    Code = "cookies_missing"
)
