// Package sysproxy finds the proxy that the system would use for an address.
// It reads fixed settings; a configuration script (PAC) is not run.
package sysproxy

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/http/httpproxy"
)

// A Func names the proxy for an address, or nil for none.
type Func = func(*url.URL) (*url.URL, error)

// New reads the settings at first use: the environment's if it has any, or else the desktop's.
func New() Func {
	load := sync.OnceValue(func() Func {
		environment := httpproxy.FromEnvironment()
		all := cmp.Or(os.Getenv("ALL_PROXY"), os.Getenv("all_proxy"))
		environment.HTTPProxy, environment.HTTPSProxy = cmp.Or(environment.HTTPProxy, all), cmp.Or(environment.HTTPSProxy, all)
		if environment.HTTPProxy != "" || environment.HTTPSProxy != "" {
			return environment.ProxyFunc()
		}
		return desktop().proxyFunc()
	})
	return func(address *url.URL) (*url.URL, error) { return load()(address) }
}

type settings struct {
	http, https, socks string   // host:port
	exceptions         []string // names with stars, or ranges
	exceptPlainNames   bool     // names without a dot
}

func (s settings) proxyFunc() Func {
	if s.socks != "" {
		s.http, s.https = cmp.Or(s.http, "socks5://"+s.socks), cmp.Or(s.https, "socks5://"+s.socks)
	}
	config := httpproxy.Config{HTTPProxy: s.http, HTTPSProxy: s.https, NoProxy: strings.Join(s.exceptions, ",")}
	choose := config.ProxyFunc()
	return func(address *url.URL) (*url.URL, error) {
		name := address.Hostname()
		excepted := slices.ContainsFunc(s.exceptions, func(pattern string) bool {
			matched, _ := path.Match(strings.ToLower(pattern), name)
			return matched
		})
		if excepted || s.exceptPlainNames && !strings.ContainsAny(name, ".:") {
			return nil, nil
		}
		return choose(address)
	}
}

// parseWindows reads the registry's ProxyServer and ProxyOverride values.
func parseWindows(server, override string) settings {
	var s settings
	split := func(r rune) bool { return r == ';' || r == ' ' }
	for part := range strings.FieldsFuncSeq(server, split) {
		switch scheme, address, named := strings.Cut(part, "="); {
		case !named:
			s.http, s.https = part, part
		case scheme == "http":
			s.http = address
		case scheme == "https":
			s.https = address
		case scheme == "socks":
			s.socks = address
		}
	}
	for part := range strings.FieldsFuncSeq(override, split) {
		if part == "<local>" {
			s.exceptPlainNames = true
		} else {
			s.exceptions = append(s.exceptions, part)
		}
	}
	return s
}

// parseMac reads what `scutil --proxy` prints.
func parseMac(output string) settings {
	var s settings
	values := map[string]string{}
	var open []string // the keys of the enclosing arrays and dictionaries
	for line := range strings.Lines(output) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " : ")
		switch {
		case strings.HasSuffix(value, "{"):
			open = append(open, key)
		case key == "}" && len(open) > 0:
			open = open[:len(open)-1]
		case len(open) == 0:
			values[key] = value
		case len(open) == 1 && open[0] == "ExceptionsList":
			s.exceptions = append(s.exceptions, value)
		}
	}
	address := func(kind string) string {
		if values[kind+"Enable"] != "1" {
			return ""
		}
		return net.JoinHostPort(values[kind+"Proxy"], values[kind+"Port"])
	}
	s.http, s.https, s.socks = address("HTTP"), address("HTTPS"), address("SOCKS")
	s.exceptPlainNames = values["ExcludeSimpleHostnames"] == "1"
	return s
}
