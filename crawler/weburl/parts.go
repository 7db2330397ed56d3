package weburl

import "strings"

// Split separates the page from the place in it. The fragment has no leading "#".
// A hash route (#/x, #!/x) is part of the page, and "#/" is the page itself.
func Split(address string) (page, fragment string) {
	page, fragment, _ = strings.Cut(address, "#")
	if !strings.HasPrefix(fragment, "/") && !strings.HasPrefix(fragment, "!/") {
		return page, fragment
	}
	route, fragment, _ := strings.Cut(fragment, "#")
	if route == "/" || route == "!/" {
		return page, fragment
	}
	return address[:len(page)+1+len(route)], fragment
}

// Host is the host's name or IP address, without a port or brackets.
func Host(address string) string {
	host := hostAndPort(address)
	if inner, found := strings.CutPrefix(host, "["); found {
		host, _, _ = strings.Cut(inner, "]")
		return host
	}
	host, _, _ = strings.Cut(host, ":")
	return host
}

// Site is the host without "www.", and the port unless it is the scheme's own.
func Site(address string) string {
	host := hostAndPort(address)
	if bare, found := strings.CutPrefix(host, "www."); found && bare != "" && bare[0] != ':' {
		return bare
	}
	return host
}

// Origin is the scheme, host and port, without credentials or a final slash.
func Origin(address string) string {
	return address[:authorityStart(address)] + hostAndPort(address)
}

// Path is the path, still percent-encoded. It is never empty.
func Path(address string) string {
	path := address[pathStart(address):]
	if end := strings.IndexAny(path, "?#"); end >= 0 {
		path = path[:end]
	}
	if path == "" {
		return "/"
	}
	return path
}

// Query is the query, still percent-encoded, without its "?".
func Query(address string) string {
	page, _ := cutBefore(address, '#')
	_, query, _ := strings.Cut(page, "?")
	return query
}

// HasCredentials reports whether the address holds a user name or password.
func HasCredentials(address string) bool {
	return strings.Contains(address[:pathStart(address)], "@")
}

// WithoutCredentials drops the user name and password.
func WithoutCredentials(address string) string {
	if !HasCredentials(address) {
		return address
	}
	return Origin(address) + address[pathStart(address):]
}

func authorityStart(address string) int {
	if i := strings.IndexByte(address, '/'); i > 0 && address[i-1] == ':' && strings.HasPrefix(address[i:], "//") {
		return i + 2
	}
	return 0
}

func pathStart(address string) int {
	for i := authorityStart(address); i < len(address); i++ {
		if c := address[i]; c == '/' || c == '?' || c == '#' {
			return i
		}
	}
	return len(address)
}

func hostAndPort(address string) string {
	authority := address[authorityStart(address):pathStart(address)]
	return authority[strings.LastIndexByte(authority, '@')+1:]
}
