package crawler

import (
	"cmp"
	"slices"
	"strings"

	"sitekeep/crawler/internal/gate"
)

// passOnCookies tells of the session as the site left it. Many sites swap a cookie for a new one as it is used.
func (j Job) passOnCookies(g *gate.Gate) {
	renewed := sessionOf(g.RenewedCookies()).Cookies
	if j.Session == nil || j.Renewed == nil || len(renewed) == 0 {
		return
	}
	session := *j.Session
	session.Cookies = slices.DeleteFunc(slices.Clone(session.Cookies), func(old Cookie) bool {
		return slices.ContainsFunc(renewed, func(c Cookie) bool {
			return c.Name == old.Name && c.Path == cmp.Or(old.Path, "/") && strings.TrimPrefix(c.Domain, ".") == strings.TrimPrefix(old.Domain, ".")
		})
	})
	session.Cookies = append(session.Cookies, renewed...)
	j.Renewed(&session)
}
