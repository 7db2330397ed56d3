package reason

// Why the browser could not render a page.
const (
	BrowserMissing    Code = "browser_missing"
	BrowserNotThere   Code = "browser_not_there"
	BrowserNotStarted Code = "browser_not_started"
	BrowserNoSandbox  Code = "browser_no_sandbox"
	BrowserCrashed    Code = "browser_crashed"
	BrowserStuck      Code = "browser_stuck"
	BrowserRefused    Code = "browser_refused"
	BrowserPageTooBig Code = "browser_page_too_big"
	SignInNoDisplay   Code = "sign_in_no_display"
	SignInClosed      Code = "sign_in_window_closed"
)

// What a rendered page lost.
const (
	CaptureStillLoading Code = "capture_still_loading"
	CaptureStepCutShort Code = "capture_step_cut_short"
	CaptureStepFailed   Code = "capture_step_failed"
	CaptureEndless      Code = "capture_endless"
	CaptureHeldBack     Code = "capture_held_back"
	CaptureCanvas       Code = "capture_canvas"
	CaptureBlob         Code = "capture_blob"
	CaptureStream       Code = "capture_stream"
	CaptureLiveData     Code = "capture_live_data"
	CaptureDataMissing  Code = "capture_data_missing"
	CaptureFrame        Code = "capture_frame"
)
