package reason

// What capture left out so as not to spoil a page.
const (
	CaptureControlLeft  Code = "capture_control_left"
	CaptureLooksChanged Code = "capture_looks_changed"
)
