package visit

import (
	"sync"

	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
)

// smallPicture is the size of an icon or an avatar, of which several may honestly become one.
const smallPicture = 8 << 10

// standIns knows one page or picture that takes the place of several, which no comparison of a single page shows.
type standIns struct {
	replaced sync.Map // a digest, to the one that it first replaced in this run
}

// noteFront is for the page that broken sites most often show for all others.
func (s *standIns) noteFront(held *record.Capture) {
	if held != nil && held.ContentDigest != "" {
		s.replaced.LoadOrStore(held.ContentDigest, held.ContentDigest)
	}
}

func (s *standIns) replacesAnother(next, held string) bool {
	if next == "" || held == "" || next == held {
		return false
	}
	first, _ := s.replaced.LoadOrStore(next, held)
	return first != held
}

func (s *standIns) loss(d *draft, revision record.Revision) *reason.Reason {
	isReplaced := revision == record.RevisionRewrite || revision == record.RevisionUnlike
	if (isReplaced || d.task.IsStart) && s.replacesAnother(d.capture.ContentDigest, d.held.ContentDigest) && !d.task.IsStart {
		return reason.HeldBackUnlike.With()
	}
	pictures := map[string]string{}
	for _, held := range d.held.Resources {
		if held.Size > smallPicture && scope.KindOfType(held.Type) == scope.Picture {
			pictures[held.URL] = held.Hash
		}
	}
	for _, next := range d.capture.Resources {
		if s.replacesAnother(next.Hash, pictures[next.URL]) {
			return reason.HeldBackPictures.With()
		}
	}
	return nil
}
