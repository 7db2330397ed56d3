package visit

import (
	"context"
	"strconv"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/profile"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/wall"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// walls knows a page that stands in the content's way.
type walls struct {
	config *Config
	watch  *watch
}

// mostLinksAtDoor is how many links a first page with a sign-in form may have, and still be all that a guest gets.
const mostLinksAtDoor = 5

func wallOf(d *draft) wall.Kind {
	if d.page == nil {
		return wall.None
	}
	return wall.Of(d.page.Root, d.task.First, d.task.Target)
}

func botCheck(d *draft) error {
	return reason.BotCheck.With("host", weburl.Host(d.task.First), "status", strconv.Itoa(d.reply.Status))
}

// refuse fails a page that is a wall.
func (w walls) refuse(ctx context.Context, d *draft) error {
	if err := w.refuseOpenly(ctx, d); err != nil {
		return err
	}
	return w.refuseSignedOut(ctx, d)
}

// refuseOpenly goes by the page alone. A sign-in form in place of a held page is for accept to deal with.
func (w walls) refuseOpenly(_ context.Context, d *draft) error {
	switch wallOf(d) {
	case wall.BotCheck:
		return botCheck(d)
	case wall.SignIn:
		if !d.task.Held && !scope.IsSignIn(d.task.First) && (!d.task.IsStart || len(d.result.Links) <= mostLinksAtDoor) {
			return reason.BehindSignIn.With("host", weburl.Host(d.task.First))
		}
	default:
	}
	return nil
}

// refuseSignedOut needs less to go by, since a person who is signed in should meet no sign-in form at all.
func (w walls) refuseSignedOut(ctx context.Context, d *draft) error {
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
