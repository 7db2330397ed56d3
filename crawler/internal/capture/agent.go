package capture

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/wording"
)

//go:embed all:script/dist
var scripts embed.FS

// borrowed are the globals that the agent keeps for itself, since old pages define a Map or a Node of their own.
const borrowed = "Map,Set,WeakMap,WeakSet,Promise,Proxy,Reflect,URL,Node,Element,Text,Event,Blob,Request,MutationObserver,getComputedStyle,DOMParser,matchMedia"

// agent is the script that runs in every document before the page's own.
var agent = sync.OnceValues(func() (string, error) {
	bundle, err := scripts.ReadFile("script/dist/main.js")
	if err != nil {
		return "", errors.New("this program was built without its page scripts; run `go run ./build scripts` and build it again")
	}
	words := wording.ForScripts(wording.SavedPage, wording.Tags()...)
	return "{const{" + borrowed + "}=globalThis,sitekeepRecipe=" + recipe.ForScripts() + ",sitekeepWords=" + words + ";" + string(bundle) + "}", nil
})

// captureCall is the expression that starts the agent on a visit's page.
func captureCall(v *visit, budget time.Duration) string {
	served := summarize(v.servedText())
	order, _ := json.Marshal(map[string]any{
		"budget": budget.Milliseconds(), "patience": v.limits.patience, "largest": largestPage, "served": served, "notes": v.notes.all(),
		"isStart": v.page.IsStart, "refusesConsent": v.page.RefusesConsent,
	})
	return fmt.Sprintf("__sitekeep.capture(%s)", order)
}

// A report is the agent's account of one document.
type report struct {
	HTML       string
	TooBig     bool
	RedirectTo string
	Answer     *Answer
	Cookies    []string
	Frames     int
	Reworked   bool
	Notes      map[string]string
	Warnings   []struct {
		Code reason.Code
		Args []string
	}
}

// agentMayWarn keeps a page from putting any message that it likes in the report.
func agentMayWarn(code reason.Code) bool {
	switch code {
	case reason.CaptureStillLoading, reason.CaptureStepCutShort, reason.CaptureStepFailed, reason.CaptureEndless,
		reason.CaptureHeldBack, reason.CaptureCanvas, reason.CaptureBlob, reason.CaptureStream,
		reason.CaptureLiveData, reason.CaptureFrame, reason.CaptureControlLeft, reason.CaptureLooksChanged, reason.CaptureTextTaken:
		return true
	default:
		return false
	}
}
