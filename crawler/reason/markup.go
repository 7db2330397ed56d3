package reason

// Content that cannot be parsed.
const (
	MarkupUnreadable  Code = "markup_unreadable"
	DrawingUnreadable Code = "drawing_unreadable"
)
