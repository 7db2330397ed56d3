package gate

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// Windows numbers its socket errors apart from the names in package syscall.
const (
	windowsNetworkDown        = syscall.Errno(10050)
	windowsNetworkUnreachable = syscall.Errno(10051)
	windowsRefused            = syscall.Errno(10061)
	windowsHostUnreachable    = syscall.Errno(10065)
)

// explain turns a failure to get a reply into something that a person can act on.
func (g *Gate) explain(err error, t *target, proxy *url.URL) error {
	if known, ok := errors.AsType[*reason.Reason](err); ok {
		return known
	}
	operation, isOperation := errors.AsType[*net.OpError](err)
	certificate, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	_, isLookUp := errors.AsType[*net.DNSError](err)
	_, isPlainText := errors.AsType[tls.RecordHeaderError](err)
	failure, isNetwork := errors.AsType[net.Error](err)
	code := reason.BadReply
	switch {
	case proxy != nil && isOperation && (operation.Op == "proxyconnect" || strings.HasPrefix(operation.Op, "socks")):
		return reason.ProxyFailed.Wrap(operation.Err, "proxy", proxy.Host)
	case isCertificate:
		code, err = reason.BadCertificate, certificate.Err
	case isPlainText, isOperation && operation.Op == "remote error":
		code = reason.NoHTTPS
	case isAny(err, syscall.ECONNREFUSED, windowsRefused):
		code = reason.ConnectionRefused
	case (isLookUp || noRoute(err)) && g.seemsOffline(t):
		code = reason.NetworkDown
	case isLookUp:
		code = reason.HostNotFound
	case isNetwork && failure.Timeout(), isOperation && operation.Op == "dial", noRoute(err):
		code = reason.NoAnswer
	case isOperation, isAny(err, io.EOF, io.ErrUnexpectedEOF, io.ErrClosedPipe), brokeOff(err):
		code = reason.ConnectionCut
	}
	return code.Wrap(printable{err}, "host", t.url.Host)
}

// brokeOff knows the errors that net/http gives no type of their own.
func brokeOff(err error) bool {
	text := err.Error()
	return strings.Contains(text, "http2:") || strings.Contains(text, "stream error") || strings.Contains(text, "server closed")
}

// printable keeps a server's words out of a terminal's control.
type printable struct{ error }

func (p printable) Error() string {
	quoted := strconv.QuoteToGraphic(p.error.Error())
	text := []rune(strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`))
	return string(text[:min(len(text), 200)])
}

func (p printable) Unwrap() error { return p.error }

func isAny(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}

func noRoute(err error) bool {
	return isAny(err, syscall.ENETDOWN, syscall.ENETUNREACH, syscall.EHOSTUNREACH,
		windowsNetworkDown, windowsNetworkUnreachable, windowsHostUnreachable)
}

// seemsOffline tells a lost network from one dead host. A site on this computer needs no network, so it never is.
func (g *Gate) seemsOffline(t *target) bool {
	if ceiling, _ := g.policy.reach(); ceiling == loopback || hasSuffix(t.name, "invalid") {
		return false
	}
	if _, reachedBefore := g.reached.Load(t.name); reachedBefore {
		return true
	}
	if _, system := g.config.Dialer.(*net.Dialer); !system {
		return false
	}
	own, err := net.InterfaceAddrs()
	return err == nil && !slices.ContainsFunc(own, func(address net.Addr) bool {
		network, ok := address.(*net.IPNet)
		return ok && network.IP.IsGlobalUnicast()
	})
}

// NoReply reports an error which says that the host is failing, and not that the address was refused.
func NoReply(err error) bool {
	return slices.ContainsFunc([]reason.Code{
		reason.HostNotFound, reason.NetworkDown, reason.ConnectionRefused, reason.NoAnswer, reason.ConnectionCut,
		reason.BadCertificate, reason.NoHTTPS, reason.BadReply, reason.ProxyFailed, reason.HostResting, reason.RobotsUnreadable,
	}, func(code reason.Code) bool { return code.Is(err) })
}

// StatusReason says why a reply is not content, or is nil if it is.
func StatusReason(r *Response) *reason.Reason {
	code := reason.OddStatus
	switch {
	case isBotCheck(r):
		code = reason.BotCheck
	case r.Status/100 == 2:
		return nil
	case r.Status == http.StatusNotFound, r.Status == http.StatusGone:
		code = reason.PageNotFound
	case r.Status == http.StatusUnauthorized:
		code = reason.SignInNeeded
	case r.Status == http.StatusForbidden, r.Status == http.StatusUnavailableForLegalReasons:
		code = reason.Forbidden
	case r.Status == http.StatusTooManyRequests:
		code = reason.TooManyRequests
	case r.Status >= 500:
		code = reason.ServerError
	}
	return code.With("host", weburl.Host(r.URL), "status", strconv.Itoa(r.Status))
}

// isBotCheck goes by what the protection services put in their own pages' markup, never by wording,
// which an article on the subject would share.
func isBotCheck(r *Response) bool {
	if r.Header.Get("Cf-Mitigated") == "challenge" || r.Header.Get("X-Amzn-Waf-Action") != "" ||
		r.Header.Get("X-Vercel-Mitigated") == "challenge" || r.Header.Get("Sg-Captcha") == "challenge" {
		return true
	}
	if len(r.Body) > 64<<10 || r.Status == http.StatusNotFound || r.MediaType() != "text/html" {
		return false
	}
	marks := []string{`<script id="anubis_challenge"`, `<form id="challenge-form" action="/`, `<iframe id="main-iframe" src="/_Incapsula_Resource`}
	if r.Status >= 400 {
		marks = append(marks, "_cf_chl_opt", "captcha-delivery.com", "px-captcha", "/.well-known/ddos-guard/", "_Incapsula_Resource")
	}
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(r.Body, []byte(mark)) })
}
