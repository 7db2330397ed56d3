package jobs

import (
	"context"
	"slices"
	"strconv"
	"time"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

const (
	earlySample   = 20 // pages to check before an update is stopped early
	leastInRetry  = 3  // unlike pages that make a retry ask
	watchInterval = time.Second
)

// AsksAboutTakeover reports whether a job stopped to ask if the site is still the same site.
func AsksAboutTakeover(why *reason.Reason) bool {
	return why != nil && why.Code == reason.SiteTakenOver
}

// A takeoverWatch stops a job whose site no longer resembles its copy, unless the person has accepted that.
type takeoverWatch struct {
	catalog  *catalog.Catalog
	site     *catalog.Site
	accepted bool

	nextLook time.Time           // of an update
	seen     catalog.Resemblance // by a job that stages nothing
}

// screen holds back the unlike captures of a job that stages nothing, which would be in front before anyone could ask.
func (w *takeoverWatch) screen(changes []crawler.Change) []crawler.Change {
	if w.accepted || w.site.Mode != catalog.Saving {
		return changes
	}
	screened := make([]crawler.Change, 0, len(changes))
	for _, change := range changes {
		capture := change.Capture
		if change.HeldBack != nil {
			capture = change.HeldBack.Capture
		}
		if capture != nil && capture.Revision != "" {
			w.seen.Checked++
		}
		if capture != nil && capture.Revision == crawler.RevisionUnlike {
			w.seen.Strange++
			front := slices.ContainsFunc(change.Visited, func(a crawler.Address) bool { return a.Depth == 0 })
			if w.seen.FrontUnlike = w.seen.FrontUnlike || front; front && len(change.Visited) > 1 {
				continue // the redirect itself would hide the front page
			}
			if change.HeldBack == nil {
				change = crawler.Change{Visited: change.Visited, HeldBack: &crawler.HeldBack{Capture: capture, Reason: reason.HeldBackUnlike.With()}}
			}
		}
		screened = append(screened, change)
	}
	return screened
}

// midway stops a job early only on strong signs, since the first pages checked may all be of one section that has gone.
func (w *takeoverWatch) midway(ctx context.Context) error {
	if w.site.Mode == catalog.Saving {
		return question(w.seen, w.seen.Strange >= leastInRetry && 2*w.seen.Strange > w.seen.Checked)
	}
	began := time.Now()
	if w.accepted || began.Before(w.nextLook) {
		return nil
	}
	found, err := w.catalog.Resemblance(ctx, w.site)
	// That read the whole site, so a large one is looked at less often.
	if w.nextLook = time.Now().Add(watchInterval + 20*time.Since(began)); err != nil || found.Checked < earlySample {
		return err
	}
	return question(found, 2*found.Strange > w.site.Pages)
}

func (w *takeoverWatch) atEnd(ctx context.Context) error {
	if w.accepted {
		return nil
	}
	found, err := w.catalog.Resemblance(ctx, w.site)
	if err != nil {
		return err
	}
	return question(found, found.Checked > 1 && 2*found.Strange > found.Checked)
}

func question(found catalog.Resemblance, muchOfIt bool) error {
	if !muchOfIt && !found.FrontUnlike {
		return nil
	}
	return &crawler.Paused{Reason: reason.SiteTakenOver.With("count", strconv.Itoa(found.Strange), "checked", strconv.Itoa(found.Checked))}
}
