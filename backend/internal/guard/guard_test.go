package guard

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestAHostNeedsNoPort(t *testing.T) {
	ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.IPv4(192, 0, 2, 7), Port: 80})
	for host, want := range map[string]bool{
		"192.0.2.7": true, "192.0.2.7:80": true, "localhost": true, "[::1]": true, "[::1]:80": true,
		"192.0.2.8": false, "site.test": false, "site.test:80": false, "": false,
	} {
		request, passed := httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil), false
		request.Host = host
		Host(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { passed = true })).ServeHTTP(httptest.NewRecorder(), request)
		if passed != want {
			t.Errorf("%q passed: %t", host, passed)
		}
	}
}
