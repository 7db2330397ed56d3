package api

import (
	"context"
	"strconv"

	"sitekeep/backend/internal/catalog"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// Proof is a copy counted against a list that the site itself gave.
type Proof struct {
	Platform *string  `json:"platform" doc:"The software that the site runs"`
	Census   *Census  `json:"census" required:"false" doc:"Null if no list was read whole"`
	Counted  Message  `json:"counted" doc:"The census in words, or that there is none"`
	Unlisted *Message `json:"unlisted,omitempty" doc:"Why the platform's list was not read"`
}

// A Census says how many of the listed pages are saved. What the person chose to leave out is not expected.
type Census struct {
	Expected int    `json:"expected"`
	Saved    int    `json:"saved"`
	Source   string `json:"source" enum:"platform,sitemap"`
}

// Short reports that content which the platform lists is missing. A sitemap is too often out of date to say so.
func (p Proof) Short() bool {
	return p.Census != nil && p.Census.Source == "platform" && p.Census.Saved < p.Census.Expected
}

func proofOf(ctx context.Context, c *catalog.Catalog, site string) (proof Proof, err error) {
	platform, err := c.Platform(ctx, site)
	if err != nil {
		return proof, err
	}
	if platform != nil {
		proof.Platform, proof.Unlisted = &platform.Name, message(ctx, platform.Unlisted)
	}
	census, err := c.Census(ctx, site)
	if census == nil {
		proof.Counted = *message(ctx, reason.NothingToCount.With())
		return proof, err
	}
	proof.Census = &Census{Expected: census.Expected, Saved: census.Saved, Source: "sitemap"}
	values := []string{"saved", strconv.Itoa(census.Saved), "expected", strconv.Itoa(census.Expected)}
	counted := reason.CountedPages.With(values...)
	if census.OfPlatform {
		proof.Census.Source, counted = "platform", countedBy(platform).With(append(values, "platform", platform.Name)...)
	}
	proof.Counted = *message(ctx, counted)
	return proof, nil
}

func countedBy(platform *crawler.Platform) reason.Code {
	if platform.Sort == "forum" || platform.Sort == "code" {
		return reason.CountedThreads
	}
	return reason.CountedArticles
}
