package reason

// Why the crawl left an address out.
const (
	OutsideSection Code = "outside_section"
	Excluded       Code = "excluded"
	NotIncluded    Code = "not_included"
	LeavesSite     Code = "leaves_site"
	ActionLink     Code = "action_link"
	HistoryLink    Code = "history_link"
	TokenLink      Code = "token_link"
	EndlessSpace   Code = "endless_space"
	TooDeep        Code = "too_deep"
	KindLeftOut    Code = "kind_left_out"
	NotAPage       Code = "not_a_page"
	BehindSignIn   Code = "behind_sign_in"
	PageGone       Code = "page_gone"
	Unreadable     Code = "unreadable"
	RenderAgain    Code = "render_again"
)

// Why a page lacks something.
const (
	Tracker          Code = "tracker"
	PageInItsPlace   Code = "page_in_its_place"
	NestedTooDeep    Code = "nested_too_deep"
	TooManyResources Code = "too_many_resources"
	MarkupFlattened  Code = "markup_flattened"
)

// Why a crawl paused.
const (
	SiteAway       Code = "site_away"
	SiteBlocks     Code = "site_blocks"
	SizeReached    Code = "size_reached"
	PagesReached   Code = "pages_reached"
	SessionExpired Code = "session_expired"
)
