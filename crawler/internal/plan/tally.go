package plan

import (
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/reason"
)

// Progress counts a site's addresses, those of earlier runs too.
type Progress struct {
	Saved, Failed, Skipped, Queued int

	Bytes   int64
	Current string
	Waiting *reason.Reason

	Download *record.Transfer
}

// A tally is Progress with what the limits need.
type tally struct {
	Progress
	held      int             // rows with a capture
	heldPages int             // those of them that are pages, going by their address
	tried     int             // pages that are held or have failed
	resources map[string]bool // the hashes that Bytes includes
}

func (t *tally) count(a *record.Address, sign int) {
	alias := a.SameAs != ""
	switch {
	case a.Outcome == record.Queued:
		t.Queued += sign
	case a.Outcome == record.Skipped:
		t.Skipped += sign
	case alias:
	case a.Outcome == record.Saved:
		t.Saved += sign
	default:
		t.Failed += sign
	}
	if a.Held {
		t.held += sign
	}
	if (a.Held || a.Outcome == record.Failed && !alias) && !a.NamesAFile() {
		t.tried += sign
		if a.Held {
			t.heldPages += sign
		}
	}
}

func (t *tally) addBytes(capture *record.Capture) {
	if t.resources == nil {
		t.resources = map[string]bool{}
	}
	t.Bytes += capture.Size
	for _, resource := range capture.Resources {
		if !t.resources[resource.Hash] {
			t.resources[resource.Hash] = true
			t.Bytes += resource.Size
		}
	}
}
