package reason

// What a platform's recipe leaves out, and why its list of pages was not read.
const (
	PlatformTool   Code = "platform_tool"
	UnwrittenPage  Code = "unwritten_page"
	ListForbidden  Code = "list_forbidden"
	ListUnreadable Code = "list_unreadable"
	ListTooLong    Code = "list_too_long"
)
