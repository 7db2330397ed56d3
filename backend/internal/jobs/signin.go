package jobs

import (
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
)

// Refusal puts the blame on a session that has never been seen to work, if it met a wall. Any other error comes back as it is.
func Refusal(err error, session *crawler.Session) error {
	if err == nil || session == nil {
		return err
	}
	why, password := reason.Of(err), session.Username != "" || session.Password != ""
	host := why.Args["host"]
	switch why.Code {
	case reason.SignInNeeded:
		if password {
			return reason.PasswordRefused.With("host", host)
		}
	case reason.BehindSignIn, reason.Forbidden:
		if len(session.Cookies) > 0 || !password {
			return reason.SignInRefused.With("host", host)
		}
		if why.Code == reason.BehindSignIn {
			return reason.PasswordNotAsked.With("host", host)
		}
		return reason.PasswordRefused.With("host", host)
	case reason.SessionExpired:
		if password {
			return &crawler.Paused{Reason: reason.PasswordRefused.With("host", host)}
		}
		return &crawler.Paused{Reason: reason.SignInRefused.With("host", host)}
	default:
	}
	return err
}
