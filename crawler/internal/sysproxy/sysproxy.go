// Package sysproxy finds the proxy that the system would use for an address.
// It reads fixed settings; a configuration script (PAC) is only reported.
package sysproxy

import (
	"cmp"
	"net"
	"net/url"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/http/httpproxy"

	"sitekeep/crawler/reason"
)

// A Func names the proxy for an address, or nil for none.
type Func = func(*url.URL) (*url.URL, error)

// A System is this computer's proxy settings: the environment's if it has any, or else the desktop's.
type System struct {
	load func() (Func, string)
}

// New reads the settings at first use.
func New() *System {
	return &System{sync.OnceValues(func() (Func, string) {
		environment := httpproxy.FromEnvironment()
		all := cmp.Or(os.Getenv("ALL_PROXY"), os.Getenv("all_proxy"))
		environment.HTTPProxy, environment.HTTPSProxy = cmp.Or(environment.HTTPProxy, all), cmp.Or(environment.HTTPSProxy, all)
		if environment.HTTPProxy != "" || environment.HTTPSProxy != "" {
			return environment.ProxyFunc(), ""
		}
		s := desktop()
		return s.proxyFunc(), cmp.Or(s.script, os.Getenv("auto_proxy"))
	})}
}

// For names the proxy for an address, or nil for none.
func (s *System) For(address *url.URL) (*url.URL, error) {
	choose, _ := s.load()
	return choose(address)
}

// Script is the address of the configuration script that the system is set to use, or "".
func (s *System) Script() string {
	_, script := s.load()
	return script
}

// Parse reads a proxy's address as a person writes it. With no scheme it is an HTTP proxy.
func Parse(text string) (*url.URL, error) {
	if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
		text = "http://" + text
	}
	proxy, err := url.Parse(text)
	if err != nil || proxy.Hostname() == "" || strings.Trim(proxy.Path, "/") != "" ||
		!slices.Contains([]string{"http", "https", "socks", "socks5", "socks5h"}, proxy.Scheme) {
		return nil, reason.ProxyUnfit.With() // without the text, which may hold a password
	}
	if _, err := strconv.ParseUint(cmp.Or(proxy.Port(), "0"), 10, 16); err != nil {
		return nil, reason.ProxyUnfit.With()
	}
	if proxy.Scheme == "socks" {
		proxy.Scheme = "socks5"
	}
	return proxy, nil
}

type settings struct {
	http, https, socks string   // host:port
	exceptions         []string // names with stars, or ranges
	script             string
	exceptPlainNames   bool // names without a dot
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
	if values["ProxyAutoConfigEnable"] == "1" {
		s.script = values["ProxyAutoConfigURLString"]
	}
	s.exceptPlainNames = values["ExcludeSimpleHostnames"] == "1"
	return s
}

// parseGnome reads what `gsettings list-recursively org.gnome.system.proxy` prints.
func parseGnome(output string) settings {
	values := map[string]string{}
	for line := range strings.Lines(output) {
		if parts := strings.SplitN(strings.TrimSpace(line), " ", 3); len(parts) == 3 {
			values[strings.TrimPrefix(parts[0], "org.gnome.system.proxy")+"."+parts[1]] = strings.Trim(parts[2], "'")
		}
	}
	address := func(kind string) string {
		if values[kind+".host"] == "" {
			return ""
		}
		return net.JoinHostPort(values[kind+".host"], values[kind+".port"])
	}
	switch values[".mode"] {
	case "auto":
		return settings{script: values[".autoconfig-url"]}
	case "manual":
		exceptions := strings.FieldsFunc(values[".ignore-hosts"], func(r rune) bool { return strings.ContainsRune("[]', ", r) })
		return settings{http: address(".http"), https: address(".https"), socks: address(".socks"), exceptions: exceptions}
	}
	return settings{}
}
