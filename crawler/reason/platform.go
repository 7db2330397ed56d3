package reason

// What a platform's recipe leaves out, and why its list of pages was not read.
const (
	PlatformTool   Code = "platform_tool"
	UnwrittenPage  Code = "unwritten_page"
	ListForbidden  Code = "list_forbidden"
	ListUnreadable Code = "list_unreadable"
	ListTooLong    Code = "list_too_long"
)

// A copy, counted against the site's own list.
const (
	CountedArticles Code = "counted_articles"
	CountedThreads  Code = "counted_threads"
	CountedPages    Code = "counted_pages"
	NothingToCount  Code = "nothing_to_count"
)

// Why a pattern was not pruned.
const (
	NothingMatches    Code = "nothing_matches"
	EverythingMatches Code = "everything_matches"
	PruneWhileBusy    Code = "prune_while_busy"
	NotPruned         Code = "not_pruned"
)
