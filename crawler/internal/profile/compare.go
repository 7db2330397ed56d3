package profile

import (
	"slices"
	"strconv"
	"strings"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/recipe"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/reason"
)

// Shares of the held page's main text.
const (
	most = 0.5
	// A trace is what two pages of one site, or in one language, have in common anyway.
	trace = 0.15
	// Where something is known to have gone wrong, a smaller loss counts.
	nearlyAll = 0.9
	// A rewrite may be this much shorter, if it is still more than a notice.
	shortestRewrite = 0.3
)

// longestNotice is the most text, in bytes, that an error, a maintenance page or a plea to subscribe runs to.
const longestNotice = 1500

// Signs are what is known of how a capture was made. They only lower the loss that is put up with.
type Signs struct {
	EndsEarly     bool // the server's page lacks the end that it had
	ScriptsFailed bool // a script, or data that one asked for, could not be had
}

// A Comparison is a new capture of a page beside the one that is held.
type Comparison struct {
	held, next *Page
	kept       float64 // how much of the held main text is anywhere on the new page
	length     float64 // of the new main text, to the held one's
}

// Compare sets two captures side by side.
func Compare(held, next *Page) Comparison {
	c := Comparison{held: held, next: next, kept: 1, length: 1}
	if !slices.Equal(held.Main, next.Main) {
		c.kept = max(held.mainPhrases().shareIn(next.mainPhrases()), held.mainPhrases().shareIn(next.allPhrases()))
		c.length = float64(letters(next.Main)) / float64(max(letters(held.Main), 1))
	}
	return c
}

// Revision says how much has changed.
func (c Comparison) Revision() record.Revision {
	gone, had := c.shrinkage()
	switch {
	case c.kept >= most && gone >= LittleText && gone >= had/5:
		return record.RevisionRewrite
	case c.hasSameSubstance() && max(gone, -gone) < LittleText:
		return record.RevisionFurniture
	case c.kept >= most:
		return record.RevisionEdit
	case c.isUnlike():
		return record.RevisionUnlike
	}
	return record.RevisionRewrite
}

func (c Comparison) hasSameSubstance() bool {
	held, next := c.held.Main, c.next.Main
	if !slices.Equal(held, next) {
		held, next = withoutAges(held), withoutAges(next)
	}
	return slices.Equal(c.held.substance(held), c.next.substance(next))
}

// shrinkage is by how many bytes the page's text, in and beside its main content, has shrunk, and from how many.
func (c Comparison) shrinkage() (gone, had int) {
	had = Length(c.held.Main) + Length(c.held.beside)
	return had - Length(c.next.Main) - Length(c.next.beside), had
}

// lostElsewhere is the share that has gone of the text beside the main content, or of a frame, if it is most. A new theme may drop a sidebar.
func (c Comparison) lostElsewhere() float64 {
	hadStyles, _ := c.held.styles()
	hasStyles, _ := c.next.styles()
	if gone, had := c.shrinkage(); c.kept >= most && gone >= LittleText && 2*gone > had && hadStyles == hasStyles {
		return float64(gone) / float64(had)
	}
	for _, held := range c.held.Resources {
		if held.Type != record.PageType || held.Size < 2*LittleText {
			continue
		}
		for _, next := range c.next.Resources {
			if next.URL == held.URL && next.Hash != "" && 5*next.Size < held.Size {
				return 1 - float64(next.Size)/float64(held.Size)
			}
		}
	}
	return 0
}

// isUnlike reports that the words, the title and the links have all gone. A page that takes a site's place
// often keeps its name as a title, so that alone is no likeness for a page that had links to lose.
func (c Comparison) isUnlike() bool {
	places := c.held.places()
	keepsPlaces := len(places) > 0 && places.shareIn(c.next.places()) >= trace
	keepsTitle := c.held.Title != "" && c.held.Title == c.next.Title && len(places) < 3
	return !keepsPlaces && !keepsTitle && c.held.allPhrases().shareIn(c.next.allPhrases()) < 2*trace
}

// Loss says what a reader would lose by the new capture, or is nil if it is no worse.
func (c Comparison) Loss(signs Signs) *reason.Reason {
	lost := strconv.Itoa(int(100 * (1 - c.kept)))
	switch {
	case c.held.Rendering == record.InBrowser && c.next.Rendering == record.BrowserFailed,
		c.next.wasEmptied() && !c.held.wasEmptied() && 2*Length(c.held.Main) >= Length(c.next.Main),
		signs.ScriptsFailed && c.kept < nearlyAll && c.length < nearlyAll:
		return reason.HeldBackUnbuilt.With()
	case signs.EndsEarly && (c.kept < 1 || c.held.allPhrases().shareIn(c.next.allPhrases()) < 1):
		return reason.HeldBackCutShort.With()
	case c.kept < nearlyAll && c.isNotice():
		return reason.HeldBackNotice.With()
	case c.kept < most && c.length < most && !c.isShorterRewrite():
		return reason.HeldBackText.With("percent", lost)
	case c.losesStyles():
		return reason.HeldBackStyles.With()
	case c.losesPictures():
		return reason.HeldBackPictures.With()
	}
	if share := c.lostElsewhere(); share > 0 {
		return reason.HeldBackText.With("percent", strconv.Itoa(int(100*share)))
	}
	return nil
}

// wasEmptied reports that the page's text is there only because capture put it back.
func (p *Page) wasEmptied() bool {
	return slices.ContainsFunc(p.Warnings, func(warning *reason.Reason) bool { return warning.Code == reason.CaptureTextTaken })
}

func (c Comparison) isShorterRewrite() bool {
	return c.length >= shortestRewrite && Length(c.next.Main) >= LittleText && c.next.mainPhrases().shareIn(c.held.mainPhrases()) < most
}

// isNotice reports whether the text that went has made way for a few lines about the site, and not about the subject.
func (c Comparison) isNotice() bool {
	had := strings.ToLower(strings.Join(c.held.All, "\n"))
	known := setOf(c.held.All)
	added := slices.DeleteFunc(append([]string{c.next.Title}, c.next.Main...), func(text string) bool { return setOf([]string{text}).shareIn(known) == 1 })
	novel := float64(Length(c.next.Main)) * (1 - c.next.mainPhrases().shareIn(c.held.allPhrases()))
	if c.kept < trace && len(c.next.places()) < 3 && c.isUnlike() && namesFault(added, had) { // a stack trace runs to any length
		return true
	}
	if novel > longestNotice || c.kept >= most && c.length >= nearlyAll {
		return false
	}
	says := strings.ToLower(strings.Join(added, "\n"))
	if slices.ContainsFunc(recipe.Words().Notices, func(notice string) bool { return strings.Contains(says, notice) && !strings.Contains(had, notice) }) {
		return true
	}
	newlyHidden := strings.Contains(c.next.RobotsMeta, "noindex") && !strings.Contains(c.held.RobotsMeta, "noindex")
	asksToSignIn := evidence.AsksToSignIn(c.next.root) && !evidence.AsksToSignIn(c.held.root)
	shrinks := c.kept < trace && c.next.Title != c.held.Title && c.length < 0.7 && Length(c.next.Main) < LittleText
	return c.kept < most && (newlyHidden || asksToSignIn || shrinks)
}

func (c Comparison) losesStyles() bool {
	had, lacked := c.held.styles()
	has, lacks := c.next.styles()
	failures := newFailures(lacked, lacks)
	switch {
	case has >= had:
		return false
	case has == 0, has < LittleText && had > 10*LittleText: // a failed build leaves a rule that shows its error
		return true
	}
	return len(failures) > 0 && (2*has < had || slices.ContainsFunc(failures, record.MayPass))
}

func (c Comparison) losesPictures() bool {
	had, lacked := c.held.pictures()
	has, lacks := c.next.pictures()
	failures := newFailures(lacked, lacks)
	if has >= had {
		return false
	}
	// A host that refuses hotlinks gives one and the same picture for all.
	allOne := has == 1 && had > 2 && len(c.next.shown) >= had && len(lacks) == 0
	// One picture less is an edit, unless it was the page's point.
	vanished := 4*has <= had && (had > 1 || Length(c.held.Main) < LittleText) && len(lacks) == 0 && c.kept >= most
	return allOne || vanished || len(failures) > 0 && (2*has <= had || slices.ContainsFunc(failures, record.MayPass))
}

// newFailures leaves out what was missing before, and what the person chose to go without.
func newFailures(before, now []record.Resource) []*reason.Reason {
	old := map[string]bool{}
	for _, resource := range before {
		old[resource.URL] = true
	}
	var failures []*reason.Reason
	for _, resource := range now {
		if !old[resource.URL] && resource.Missing != nil && !reason.KindLeftOut.Is(resource.Missing) && !reason.Tracker.Is(resource.Missing) {
			failures = append(failures, resource.Missing)
		}
	}
	return failures
}
