package recipe

import (
	"strings"
	"sync"
)

var plainAgentDomains = sync.OnceValue(func() List {
	var agents struct{ Plain List }
	read("data/agents.json", &agents)
	return agents.Plain
})

// WantsPlainAgent reports a host whose published policy asks programs not to name a browser. It may have a port.
func WantsPlainAgent(host string) bool {
	name, _, _ := strings.Cut(host, ":")
	for name = strings.TrimSuffix(name, "."); name != ""; _, name, _ = strings.Cut(name, ".") {
		if plainAgentDomains().Has(name) {
			return true
		}
	}
	return false
}
