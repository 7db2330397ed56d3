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
	kind := wallOf(d)
	if kind == wall.Consent {
		return reason.ConsentPage.With("host", weburl.Host(d.task.First))
	}
	if err := refuseKind(d, kind); err != nil {
		return err
	}
	return w.refuseSignedOut(ctx, d)
}

// refuseForGuest is for a look at a site, which a consent page doesn't end since a save would answer it.
func refuseForGuest(_ context.Context, d *draft) error { return refuseKind(d, wallOf(d)) }

// refuseKind leaves a sign-in form in place of a held page for accept to deal with.
func refuseKind(d *draft, kind wall.Kind) error {
	switch kind {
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
	if size := p.textLength; size >= 4*profile.LittleText || size >= profile.LittleText && d.task.Redirects == 0 && !d.task.Held {
		return nil
	}
	if d.task.Held && !d.task.IsStart && !w.watch.signedOut(ctx) {
		return nil
	}
	return reason.BehindSignIn.With("host", weburl.Host(d.task.First))
}
