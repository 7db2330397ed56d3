package api

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sitekeep/backend/internal/catalog"
	"sitekeep/backend/internal/library"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// An Account is the report in short: what is missing, by reason.
type Account struct {
	Partial *Message   `json:"partial,omitempty" doc:"Why the copy is partial, if it is"`
	Counts  Counts     `json:"counts"`
	Groups  []GapGroup `json:"groups"`
	Sizes   []KindSize `json:"sizes"`
	Proof
}

// A GapGroup is all that is missing in one way for one reason.
type GapGroup struct {
	Kind     string `json:"kind" enum:"failed,gone,skipped,queued,warning,resource,heldBack" doc:"queued: not reached yet; heldBack: a newer copy was worse; warning: saved, but not all of it; resource: a picture, style or the like"`
	Code     string `json:"code"`
	Count    int    `json:"count"`
	Files    int    `json:"files" doc:"How many of them are linked files, not pages"`
	Kept     int    `json:"kept" doc:"How many of them have an earlier copy"`
	Example  Gap    `json:"example"`
	CanRetry bool   `json:"canRetry"`
	CanForce bool   `json:"canForce" doc:"Each may be saved anyway"`
}

// A Gap is one thing that is missing.
type Gap struct {
	URL    string `json:"url"`
	Reason string `json:"reason"`
}

// Gaps is one page of a group.
type Gaps struct {
	Total int   `json:"total"`
	Gaps  []Gap `json:"gaps"`
}

// A KindSize is how much of a site is of one kind.
type KindSize struct {
	Kind  string `json:"kind" enum:"pages,pictures,media,styles,documents"`
	Bytes int64  `json:"bytes"`
}

func (r *routes) accounts() {
	handleSite(r, "GET /api/sites/{site}/account", "getAccount", r.account)

	handleSite(r, "GET /api/sites/{site}/gaps", "listGaps", func(ctx context.Context, site *library.Site, in *struct {
		SitePath
		Kind   string `query:"kind" required:"true"`
		Code   string `query:"code" required:"true"`
		Offset int    `query:"offset" minimum:"0"`
		Limit  int    `query:"limit" minimum:"1" default:"200"`
	},
	) (Gaps, error) {
		page := Gaps{Gaps: []Gap{}}
		_, err := r.eachGap(ctx, &site.Site, func(l lack) {
			if l.kind == in.Kind && string(l.why.Code) == in.Code {
				if page.Total++; page.Total > in.Offset && len(page.Gaps) < in.Limit {
					page.Gaps = append(page.Gaps, newGap(ctx, l.address, l.why))
				}
			}
		})
		return page, err
	})
}

func (r *routes) account(ctx context.Context, site *library.Site, _ *SitePath) (account Account, err error) {
	account.Groups = []GapGroup{}
	account.Counts, err = r.eachGap(ctx, &site.Site, func(l lack) {
		kind, why := l.kind, l.why
		at := slices.IndexFunc(account.Groups, func(g GapGroup) bool { return g.Kind == kind && g.Code == string(why.Code) })
		if at < 0 {
			at = len(account.Groups)
			account.Groups = append(account.Groups, GapGroup{
				Kind: kind, Code: string(why.Code), Example: newGap(ctx, l.address, why),
				CanRetry: kind == "failed" || kind == catalog.Withheld || kind != "skipped" && catalog.MayPass(why.Code),
				CanForce: kind == "skipped" && isOurChoice(why.Code),
			})
		}
		account.Groups[at].Count++
		if l.isFile {
			account.Groups[at].Files++
		}
		if l.isKept {
			account.Groups[at].Kept++
		}
	})
	if err != nil {
		return account, err
	}
	slices.SortStableFunc(account.Groups, func(a, b GapGroup) int { return cmp.Compare(b.Count, a.Count) })
	shortfall, err := r.Library.Catalog.Shortfall(ctx, &site.Site)
	if err != nil {
		return account, err
	}
	account.Partial = message(ctx, shortfall)
	if account.Proof, err = proofOf(ctx, r.Library.Catalog, site.ID); err != nil {
		return account, err
	}
	sizes, err := r.Library.Catalog.Sizes(ctx, site.ID)
	account.Sizes = byKind(sizes)
	return account, err
}

type lack struct {
	kind, address  string
	why            *reason.Reason
	isFile, isKept bool
}

func (r *routes) eachGap(ctx context.Context, site *catalog.Site, visit func(lack)) (counts Counts, err error) {
	unreached := site.WhyUnreached()
	for row, err := range r.Library.Catalog.Rows(ctx, site.ID) {
		if err != nil {
			return counts, err
		}
		counts.add(row.Outcome)
		isFile := row.IsFile()
		if row.Reason != nil && row.Outcome != crawler.Saved && row.Outcome != crawler.Queued {
			visit(lack{string(row.Outcome), row.URL, row.Reason, isFile, row.Capture != 0})
		}
		if row.Outcome == crawler.Queued && row.Capture == 0 && row.SameAs == "" {
			visit(lack{string(row.Outcome), row.URL, unreached, isFile, false})
		}
		if row.HeldBackFor != nil {
			visit(lack{catalog.Withheld, row.URL, row.HeldBackFor, isFile, true})
		}
		for _, warning := range row.Warnings {
			visit(lack{"warning", row.URL, warning, isFile, true})
		}
	}
	missing, err := r.Library.Catalog.MissingResources(ctx, site.ID)
	for _, resource := range missing {
		if resource.Missing != nil {
			visit(lack{"resource", resource.URL, resource.Missing, false, false})
		}
	}
	return counts, err
}

func newGap(ctx context.Context, address string, why *reason.Reason) Gap {
	gap := Gap{URL: weburl.Blank(address)}
	if why != nil {
		gap.Reason = *text(ctx, why)
	}
	return gap
}

// isOurChoice reports whether a skip is the person's to overrule: a site owner's wish and the address policy are not.
func isOurChoice(code reason.Code) bool {
	return !slices.Contains([]reason.Code{
		reason.RobotsDisallowed, reason.RobotsUnreadable, reason.AddressRefused, reason.CredentialsRefused,
		reason.NotFetchable, reason.OverlongAddress, reason.TooLarge,
	}, code)
}

func byKind(sizes []catalog.TypeSize) []KindSize {
	kinds := []KindSize{{Kind: "pages"}, {Kind: "pictures"}, {Kind: "media"}, {Kind: "styles"}, {Kind: "documents"}}
	for _, size := range sizes {
		family, _, _ := strings.Cut(size.Type, "/")
		kind := "documents"
		switch {
		case size.Type == catalog.PageType:
			kind = "pages"
		case family == "image":
			kind = "pictures"
		case family == "audio", family == "video":
			kind = "media"
		case size.Type == "text/css", strings.Contains(size.Type, "font"):
			kind = "styles"
		}
		kinds[slices.IndexFunc(kinds, func(k KindSize) bool { return k.Kind == kind })].Bytes += size.Bytes
	}
	return kinds
}
