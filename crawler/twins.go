package crawler

import (
	"context"
	"crypto/sha256"
	"slices"
	"strings"

	"sitekeep/crawler/internal/scope"
)

// A twin is a page's content under the address that it would share with its twins.
type twin struct {
	key     string
	content [16]byte
}

// mostWaiting bounds the pages that are kept in memory until their canonical address has been seen.
const mostWaiting = 64

// twinsOf names a page as itself or its folder, and as its canonical address.
func (l *ledger) twinsOf(key string, capture *Capture) []twin {
	parts := []string{capture.TextDigest}
	for _, resource := range capture.Resources {
		if !strings.HasPrefix(resource.Type, "text/css") {
			parts = append(parts, resource.Hash)
		}
	}
	slices.Sort(parts)
	sum, sent := sha256.Sum256([]byte(strings.Join(parts, " "))), sha256.Sum256([]byte(capture.OriginalHash))
	twins := []twin{{folderKey(key), [16]byte(sum[:16])}}
	if strings.HasSuffix(twins[0].key, "/") {
		// One of the two may have gone through the browser, and the other not.
		twins = append(twins, twin{twins[0].key, [16]byte(sent[:16])})
	}
	if capture.Canonical != "" {
		if canonical := folderKey(l.identify(capture.Canonical).Key); canonical != twins[0].key {
			twins = append(twins, twin{canonical, twins[0].content})
		}
	}
	return twins
}

// folderKey is the key without a closing "index.html" or the like.
func folderKey(key string) string {
	if strings.ContainsAny(key, "?#") {
		return key
	}
	slash := strings.LastIndexByte(key, '/') + 1
	name, extension, _ := strings.Cut(strings.ToLower(key[slash:]), ".")
	if (name == "index" || name == "default") && slices.Contains([]string{"html", "htm", "shtml", "xhtml", "php", "asp", "aspx", "jsp"}, extension) {
		return key[:slash]
	}
	return key
}

// recall learns the content of twins that earlier runs saved.
func (l *ledger) recall(ctx context.Context, s *step) error {
	for _, t := range s.twins {
		keys := []string{t.key}
		if strings.HasSuffix(t.key, "/") {
			keys = append(keys, t.key+"index.html", t.key+"index.htm", t.key+"index.php")
		}
		for _, key := range keys {
			if key == s.end().Key || !l.heldFromEarlier(key) {
				continue
			}
			held, err := l.job.Store.Previous(ctx, key)
			if err != nil {
				return err
			}
			if held != nil {
				l.mu.Lock()
				l.hold(key, l.twinsOf(key, held))
				l.mu.Unlock()
			}
		}
	}
	return nil
}

func (l *ledger) heldFromEarlier(key string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.rows[key]
	return r != nil && r.HeldBytes > 0 && r.SameAs == ""
}

func (l *ledger) hold(key string, twins []twin) {
	for _, t := range twins {
		if l.twins[t] == "" {
			l.twins[t] = key
		}
	}
}

// likelierHolder is the row that should hold a page's content if the two turn out the same.
func (l *ledger) likelierHolder(s *step) *row {
	if end := s.end(); s.capture == nil || end.Held || s.taken.row == l.start || l.job.Confinement.PagesOnly || l.waitingSteps() >= mostWaiting {
		return nil
	}
	for _, t := range slices.Backward(s.twins) {
		if r := l.rows[t.key]; r != nil && !slices.ContainsFunc(s.trail, func(hop task) bool { return hop.row == r }) {
			return r
		}
	}
	return nil
}

// merge turns a new page into an alias if a twin holds the same content already.
func (l *ledger) merge(s *step) {
	end := s.end()
	for _, t := range s.twins {
		if holder := l.twins[t]; holder != "" && holder != end.Key && !end.Held {
			end.SameAs, s.capture = holder, nil
			if end.Rule != scope.Start {
				end.Rule = ruleCanonical
				if folderKey(holder) == folderKey(end.Key) {
					end.Rule = ruleIndex
				}
			}
			return
		}
	}
	l.hold(end.Key, s.twins)
}
