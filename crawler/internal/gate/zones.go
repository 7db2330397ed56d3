package gate

import (
	"net/netip"
	"slices"
	"sync"
)

// A zone is how private an address is. A crawl never moves to a higher one.
type zone int

const (
	public zone = iota
	private
	loopback
	forbidden // link-local, metadata services, and what is no single machine's address
)

type zonedRange struct {
	netip.Prefix
	zone zone
}

// ranges are in order: the first that holds an address decides.
var ranges = sync.OnceValue(func() []zonedRange {
	var all []zonedRange
	add := func(z zone, prefixes ...string) {
		for _, prefix := range prefixes {
			all = append(all, zonedRange{netip.MustParsePrefix(prefix), z})
		}
	}
	add(loopback, "127.0.0.0/8", "0.0.0.0/32", "::1/128", "::/128")
	add(forbidden, "0.0.0.0/8", "169.254.0.0/16", "192.0.0.0/24", "224.0.0.0/3", "2001::/32",
		"100.100.100.200/32", "168.63.129.16/32", "fd00:ec2::/32", "fd20:ce::254/128", "fd00:c1::a9fe:a9fe/128")
	add(private, "10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12", "192.168.0.0/16", "198.18.0.0/15", "fc00::/7", "fec0::/10")
	add(public, "0.0.0.0/0", "2000::/3")
	return all
})

func zoneOf(ip netip.Addr) zone {
	ip = ip.WithZone("").Unmap()
	// A translator carries these to the IPv4 address inside them.
	if b := ip.As16(); ip.Is6() {
		switch {
		case string(b[:12]) == "\x00\x64\xff\x9b\x00\x00\x00\x00\x00\x00\x00\x00": // NAT64
			return zoneOf(netip.AddrFrom4([4]byte(b[12:])))
		case string(b[:6]) == "\x00\x64\xff\x9b\x00\x01": // a network's own NAT64
			return max(private, zoneOf(netip.AddrFrom4([4]byte(b[12:]))))
		case b[0] == 0x20 && b[1] == 0x02: // 6to4
			return zoneOf(netip.AddrFrom4([4]byte(b[2:6])))
		}
	}
	for _, r := range ranges() {
		if r.Contains(ip) {
			return r.zone
		}
	}
	return forbidden
}

// isFakeIP reports the ranges from which VPN clients hand out an address for every name.
func isFakeIP(ip netip.Addr) bool {
	return inAny(ip, "198.18.0.0/15", "fc00::/18", "fdfe:dcba:9876::/48")
}

// isForged reports an answer that is no server's address on any network, as censors' resolvers give.
func isForged(ip netip.Addr) bool {
	return inAny(ip, "2001::/32", "224.0.0.0/3")
}

func inAny(ip netip.Addr, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(ip.WithZone("").Unmap()) })
}
