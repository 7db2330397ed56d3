package plan

import (
	"crypto/sha256"
	"slices"
	"strings"

	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/weburl"
)

// A twin is a page's content under the address that it would share with its twins, or under none.
type twin struct {
	key           string
	content       [16]byte
	byMainContent bool
}

func digest(parts ...string) [16]byte {
	sum := sha256.Sum256([]byte(strings.Join(parts, " ")))
	return [16]byte(sum[:16])
}

// twinsOf names a page as itself or its folder, as its canonical address, and by its main content, without its query or at any address. It needs no lock.
func (a *admission) twinsOf(key string, capture *record.Capture) []twin {
	if capture == nil || capture.Type != record.PageType {
		return nil
	}
	parts := []string{capture.TextDigest}
	for _, resource := range capture.Resources {
		if !strings.HasPrefix(resource.Type, "text/css") {
			parts = append(parts, resource.Hash)
		}
	}
	slices.Sort(parts)
	own := twin{key: folderKey(key), content: digest(parts...)}
	found := []twin{own}
	if strings.HasSuffix(own.key, "/") {
		// One of the two may have gone through the browser, and the other not.
		found = append(found, twin{key: own.key, content: digest(capture.OriginalHash)})
	}
	if capture.Canonical != "" {
		if canonical := folderKey(a.identify(capture.Canonical).Key); canonical != own.key {
			found = append(found, twin{key: canonical, content: own.content})
		}
	}
	if capture.ContentDigest != "" {
		plain, _, _ := strings.Cut(key, "?")
		found = append(found, twin{plain, digest(capture.ContentDigest), true}, twin{"", digest(capture.ContentDigest), true})
	}
	return found
}

// folderKey is the key without a closing "index.html" or the like.
func folderKey(key string) string {
	if slash := strings.LastIndexByte(key, '/') + 1; !strings.ContainsAny(key, "?#") && recipe.IsIndexFile(key[slash:]) {
		return key[:slash]
	}
	return key
}

// likelyKeys are the addresses under which an earlier run may have saved a twin of a page.
func likelyKeys(page record.Address, twins []twin) []string {
	if len(twins) == 0 {
		return nil
	}
	keys := []string{page.SameAs}
	if page.FoundVia == record.ViaLink {
		keys = append(keys, weburl.Key(page.FoundIn))
	}
	for _, t := range twins {
		if keys = append(keys, t.key); strings.HasSuffix(t.key, "/") {
			keys = append(keys, t.key+"index.html", t.key+"index.htm", t.key+"index.php")
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// twins gives the key that holds each page's content.
type twins map[twin]string

func (all twins) hold(key string, twins []twin) {
	for _, t := range twins {
		if all[t] == "" {
			all[t] = key
		}
	}
}

func (all twins) has(twins []twin) bool {
	return slices.ContainsFunc(twins, func(t twin) bool { return all[t] != "" })
}

// merge turns a new page into an alias if a twin holds the same content already, and reports whether it did.
func (all twins) merge(page *hop, twins []twin) bool {
	for _, t := range twins {
		if holder := all[t]; holder != "" && holder != page.Key && !page.Held {
			rule := ruleCanonical
			if folderKey(holder) == folderKey(page.Key) {
				rule = ruleIndex
			} else if t.byMainContent {
				rule = ruleSameText
			}
			page.SameAs, page.Rule = holder, keepStart(page.Rule, rule)
			return true
		}
	}
	all.hold(page.Key, twins)
	return false
}
