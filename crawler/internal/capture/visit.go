package capture

import (
	"bytes"
	"context"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"sitekeep/crawler/reason"
)

const mostWarnings = 20

// A visit is one page's stay in a tab: its requests, and what it has made and lost so far.
type visit struct {
	page    Page
	limits  limits
	stalled *stalls
	notes   *notes
	caller  context.Context // outlasts the visit, for files that the crawl will want anyway
	open    context.Context
	end     context.CancelFunc
	resize  func(width int) error

	mu        sync.Mutex
	served    bool // the page's own document
	allowed   allowance
	traffic   traffic
	made      map[string]Made
	madeSize  int
	warnings  []*reason.Reason
	data      bool
	outOfTime bool
}

func newVisit(ctx context.Context, page Page, limits limits, stalled *stalls, notes *notes) *visit {
	v := &visit{page: page, limits: limits, stalled: stalled, notes: notes, caller: ctx, made: map[string]Made{}}
	v.open, v.end = context.WithCancel(ctx)
	v.traffic = traffic{repeats: map[string]int{}, modules: map[string][]string{}, progress: time.Now()}
	return v
}

// warn notes a loss once. The caller holds the lock.
func (v *visit) warn(warning *reason.Reason) {
	v.outOfTime = v.outOfTime || warning.Code == reason.CaptureStillLoading || warning.Code == reason.CaptureStepCutShort
	same := func(other *reason.Reason) bool {
		return other.Code == warning.Code && maps.Equal(other.Args, warning.Args)
	}
	if len(v.warnings) < mostWarnings && !slices.ContainsFunc(v.warnings, same) {
		v.warnings = append(v.warnings, warning)
	}
}

// noteWarnings takes those of one document. The caller holds the lock.
func (v *visit) noteWarnings(agentReport *report) {
	for _, warning := range agentReport.Warnings {
		if !agentMayWarn(warning.Code) || len(warning.Args) > 4 {
			continue
		}
		for i, value := range warning.Args {
			warning.Args[i] = strings.ToValidUTF8(value[:min(len(value), 200)], "")
		}
		v.warn(warning.Code.With(warning.Args...))
	}
}

func (v *visit) result(agentReport *report) (*Result, error) {
	if agentReport.TooBig {
		return nil, reason.BrowserPageTooBig.With("limit", strconv.Itoa(largestPage>>20))
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	result := &Result{FetchedData: v.data, Reworked: agentReport.Reworked, Answer: agentReport.Answer}
	for _, line := range agentReport.Cookies {
		if cookie, err := http.ParseSetCookie(line); err == nil {
			result.Cookies = append(result.Cookies, cookie)
		}
	}
	if result.RedirectTo = agentReport.RedirectTo; result.RedirectTo != "" {
		return result, nil
	}
	v.noteWarnings(agentReport)
	if len(v.warnings) == 0 {
		v.notes.add(agentReport.Notes) // a page that was short of something proves nothing about others
	}
	for _, address := range v.traffic.unanswered {
		v.warn(reason.CaptureDataMissing.With("address", address))
	}
	result.HTML = []byte(agentReport.HTML)
	result.Made = usedFiles(result.HTML, v.made)
	result.Reworked = result.Reworked || len(result.Made) > 0
	result.AddedFrame = agentReport.Frames > 0 && agentReport.Frames > framesIn(v.page.Body)
	result.Warnings, result.OutOfTime = slices.Clone(v.warnings), v.outOfTime
	return result, nil
}

// usedFiles lists the made files that a page names, itself or through its frames and sheets.
func usedFiles(page []byte, made map[string]Made) []Made {
	var used []Made
	left := maps.Clone(made)
	for texts := [][]byte{page}; len(texts) > 0 && len(left) > 0; texts = texts[1:] {
		for _, rest := range bytes.Split(texts[0], []byte(MadeOrigin))[1:] {
			digest := string(rest[:min(len(rest), 64)])
			if file, found := left[digest]; found {
				delete(left, digest)
				used, texts = append(used, file), append(texts, file.Body)
			}
		}
	}
	return used
}
