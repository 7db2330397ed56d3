package share

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"slices"
	"strings"

	"sitekeep/crawler/reason"
)

// usualPort is tried first, so that a firewall's rule holds from one day to the next.
const usualPort = "8642"

// A Network is one that this computer is on.
type Network struct {
	Name    string `json:"name" doc:"The system's own"`
	Address string `json:"address"`
}

// Networks lists the private networks, the likeliest to be the room's first. A public address is never offered.
func Networks() []Network {
	var all []Network
	interfaces, _ := net.Interfaces() // with none, the person is told that there is no network
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if subnet, ok := address.(*net.IPNet); ok && each.Flags&net.FlagRunning != 0 && each.Flags&net.FlagPointToPoint == 0 {
				all = append(all, Network{each.Name, subnet.IP.String()})
			}
		}
	}
	return likeliestFirst(all)
}

func likeliestFirst(all []Network) []Network {
	all = slices.DeleteFunc(all, func(n Network) bool {
		address, _ := netip.ParseAddr(n.Address)
		return !address.Is4() || !address.IsPrivate() && !address.IsLinkLocalUnicast()
	})
	unlikeliness := func(n Network) int {
		virtual := strings.Fields("docker br- veth virbr vmnet vmware vbox virtualbox lxc lxd cni podman zt")
		switch {
		case slices.ContainsFunc(virtual, func(start string) bool { return strings.HasPrefix(strings.ToLower(n.Name), start) }):
			return 2
		case strings.HasPrefix(n.Address, "169.254."): // nothing gave it an address
			return 1
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b Network) int { return cmp.Compare(unlikeliness(a), unlikeliness(b)) })
	return all
}

// place reads an address as typed: where to listen, the host to tell the guests, and the port, which is "" if any will do.
func place(typed string, networks []Network) (bound, told, port string, err error) {
	typed = strings.TrimSpace(typed)
	if bound, port, err = net.SplitHostPort(typed); err != nil {
		bound = strings.Trim(typed, "[]")
	}
	if bound == "localhost" {
		bound = "127.0.0.1"
	}
	address, err := netip.ParseAddr(cmp.Or(bound, "0.0.0.0"))
	switch {
	case err != nil || address.Is6() && !address.IsUnspecified(): // a policy can't name an IPv6 address, so pages would lose their pictures
		return "", "", "", reason.ShareBadAddress.With("address", typed)
	case !address.IsUnspecified():
		return bound, bound, port, nil
	case typed == "" && len(networks) == 0:
		return "", "", "", reason.ShareNoNetwork.With()
	case typed == "":
		return networks[0].Address, networks[0].Address, "", nil
	case len(networks) == 0:
		return bound, "127.0.0.1", port, nil
	}
	return bound, networks[0].Address, port, nil
}

func listen(ctx context.Context, typed string, networks []Network) (listener net.Listener, host string, err error) {
	bound, host, port, err := place(typed, networks)
	if err != nil {
		return nil, "", err
	}
	listener, err = new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(bound, cmp.Or(port, usualPort)))
	if err != nil && port == "" {
		listener, err = new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(bound, "0"))
	}
	if err != nil {
		return nil, "", reason.CannotListen.Wrap(err, "address", cmp.Or(typed, bound))
	}
	return listener, host, nil
}
