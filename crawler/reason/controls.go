package reason

// What capture left out so as not to spoil a page.
const (
	CaptureControlLeft  Code = "capture_control_left"
	CaptureLooksChanged Code = "capture_looks_changed"
)

// CaptureTextTaken marks a page whose own scripts removed most of the text that the server sent.
const CaptureTextTaken Code = "capture_text_taken"
