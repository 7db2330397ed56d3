package plan

import (
	"cmp"
	"context"
	"slices"

	"sitekeep/crawler/internal/platform"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
)

// FrontPage is the page that the start address has led to, in this run or an earlier one, or nil.
func (p *Plan) FrontPage() *platform.Page {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.front
}

// Describe records how the reading of the platform's list went.
func (p *Plan) Describe(found *record.Platform) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.table.pending.Platform = found
	p.table.commit()
}

// recallFront gives the scope its platform's extent, before what earlier runs queued is judged by it.
func (p *Plan) recallFront(ctx context.Context, known []*row) (err error) {
	for _, r := range slices.Backward(known) {
		if r.Rule == scope.Start && r.Held && r.SameAs == "" {
			if p.front, err = p.config.Platforms.Recall(ctx, p.config.Store, r.Key); p.front != nil {
				p.config.Scope.Extend(p.front.Extent())
			}
			break
		}
	}
	return err
}

// meetFront is recallFront for a start page that has just been read.
func (p *Plan) meetFront(front *platform.Page) {
	if front != nil {
		p.front = front
		p.config.Scope.Extend(front.Extent())
		p.table.pending.Platform = cmp.Or(front.Describe(), &record.Platform{})
	}
}
