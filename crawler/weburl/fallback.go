package weburl

import (
	"errors"
	"strings"

	"sitekeep/crawler/reason"
)

// AtTyped does work on what a person typed. With no scheme, it falls back to http where https doesn't work.
func AtTyped(typed string, work func(address string) error) error {
	address, err := Typed(typed)
	if err != nil {
		return err
	}
	err = work(address)
	if plain, try := Fallback(address, err); try && !HasScheme(typed) {
		return AfterFallback(err, work(plain))
	}
	return err
}

// Fallback returns the http form of an https address, if the error says that its site may answer to that.
// A bad certificate shows that the site may have https after all, so an address with a password stays as it is.
func Fallback(address string, err error) (plain string, try bool) {
	rest, secure := strings.CutPrefix(address, "https:")
	// The first request to fail is the one for robots.txt, whose reason wraps the cause.
	for ; secure && err != nil; err = errors.Unwrap(err) {
		if reason.ConnectionRefused.Is(err) || reason.NoHTTPS.Is(err) || reason.BadCertificate.Is(err) && WithoutCredentials(address) == address {
			return "http:" + rest, true
		}
	}
	return "", false
}

// AfterFallback picks the error to tell once http has been tried as well: the certificate's, if there is nothing at http.
func AfterFallback(secure, plain error) error {
	absent := reason.ConnectionRefused.Is(plain) || reason.NoAnswer.Is(plain) || reason.RobotsUnreadable.Is(plain)
	if absent && reason.BadCertificate.Is(secure) {
		return secure
	}
	return plain
}
