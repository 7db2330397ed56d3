package visit

import (
	"context"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/profile"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// walls knows a page that stands in the content's way.
type walls struct {
	config *Config
	watch  *watch
}

// refuse fails a sign-in form that stands where content should be. In place of a held page, accept deals with it.
func (w walls) refuse(ctx context.Context, d *draft) error {
	p := d.page
	if p == nil || !w.config.SignedIn || !p.Facts.HasPassword || scope.IsSignIn(d.task.First) || !evidence.AsksToSignIn(p.Root) {
		return nil
	}
	if size := profile.Length(p.texts); size >= 4*profile.LittleText || size >= profile.LittleText && d.task.Redirects == 0 && !d.task.Held {
		return nil
	}
	if d.task.Held && !d.task.IsStart && !w.watch.signedOut(ctx) {
		return nil
	}
	return reason.BehindSignIn.With("host", weburl.Host(d.task.First))
}
