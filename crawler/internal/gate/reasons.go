package gate

import (
	"bytes"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"sitekeep/crawler/internal/http1"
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
func (n *network) explain(err error, r route) error {
	if known, ok := errors.AsType[*reason.Reason](err); ok {
		return known
	}
	if failure, ok := errors.AsType[*proxyFailure](err); ok {
		return failure.reason()
	}
	if malformed, ok := errors.AsType[http1.Malformed](err); ok {
		return reason.BadReply.Wrap(malformed, "host", r.target.url.Host)
	}
	code := n.classify(err, r.target)
	why := code.Wrap(printable{err}, "host", r.target.url.Host)
	if _, ok := errors.AsType[secureFailure](err); ok {
		n.explainHandshake(why, err, r.target)
	}
	if r.proxy == nil && !n.hasReached(r.target.name) && (code == reason.HostNotFound || code == reason.NoAnswer) && n.proxies.script() != "" {
		why.Args["variant"] = "proxy_script"
	}
	return why
}

func (n *network) classify(err error, t *target) reason.Code {
	operation, isOperation := errors.AsType[*net.OpError](err)
	_, isLookUp := errors.AsType[*net.DNSError](err)
	failure, isNetwork := errors.AsType[net.Error](err)
	switch {
	case isAny(err, syscall.ECONNREFUSED, windowsRefused):
		return reason.ConnectionRefused
	case (isLookUp || noRoute(err)) && n.seemsOffline(t):
		return reason.NetworkDown
	case isLookUp:
		return reason.HostNotFound
	case isNetwork && failure.Timeout(), isOperation && operation.Op == "dial", noRoute(err), errors.Is(err, errBeyondProxy):
		return reason.NoAnswer
	case isOperation, isAny(err, io.EOF, io.ErrUnexpectedEOF, io.ErrClosedPipe), brokeOff(err):
		return reason.ConnectionCut
	}
	return reason.BadReply
}

// explainHandshake tells a host that has no working https from one that is having a bad moment.
func (n *network) explainHandshake(why *reason.Reason, err error, t *target) {
	_, isPlainText := errors.AsType[tls.RecordHeaderError](err)
	var variant string
	switch text := err.Error(); {
	case n.hasReached(t.origin):
		if why.Code == reason.BadReply {
			why.Code = reason.ConnectionCut
		}
		return
	case isPlainText:
	case strings.Contains(text, "protocol version"):
		variant = "outdated"
	case strings.Contains(text, "certificate from server"):
		why.Code, why.Args = reason.BadCertificate, map[string]string{"host": t.url.Host, "variant": "unsound"}
		return
	case strings.Contains(text, "tls: "):
		variant = "no_agreement"
	case why.Code == reason.ConnectionCut:
		variant = "hung_up"
	case why.Code == reason.NoAnswer:
		variant = "silent"
	default:
		return
	}
	why.Code, why.Args["variant"] = reason.NoHTTPS, variant
}

func hungUp(err error) bool {
	return reason.NoHTTPS.Is(err) && reason.Of(err).Args["variant"] == "hung_up"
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
func (n *network) seemsOffline(t *target) bool {
	if ceiling, _ := n.policy.reach(); ceiling == loopback || hasSuffix(t.name, "invalid") {
		return false
	}
	if n.hasReached(t.name) {
		return true
	}
	if _, system := n.dialer.(*net.Dialer); !system {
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

// IsEndless reports a reply that was given up because it would never end. Asking again would only cost the time again.
func IsEndless(err error) bool { return reason.LiveStream.Is(err) || reason.ReplyTooSlow.Is(err) }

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
