// Package textapi is the whole-site text API: a crawl as a background task, whose result is each page's text.
// It is the one part that strangers may reach, and it knows nothing of the saved sites.
package textapi

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"strconv"
	"time"

	"golang.org/x/net/netutil"

	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const (
	usualAddress    = "127.0.0.1:8737"
	mostConnections = 1024
)

// Config describes one listener.
type Config struct {
	Access  *Access
	Crawler *crawler.Crawler // the process's own, so that a site's pace is shared with its other jobs
	// Listen is by default port 8737 on loopback, or any free one if that is taken.
	Listen     string
	AllowHosts []string // host:port pairs that may be crawled although they are private
}

// A Server is the API while it listens.
type Server struct {
	address string
	http    *http.Server
	tasks   *tasks
}

// Start listens, and serves until Close.
func Start(ctx context.Context, config Config) (*Server, error) {
	for _, host := range config.AllowHosts {
		_, port, err := net.SplitHostPort(host)
		if _, unfit := weburl.Resolve("", "http://"+host+"/"); err != nil || unfit != nil || port == "" {
			return nil, reason.AllowedHostUnfit.With("host", host)
		}
	}
	if _, err := config.Access.Limits(); err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", cmp.Or(config.Listen, usualAddress))
	if err != nil && config.Listen == "" {
		listener, err = new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	}
	if err != nil {
		return nil, reason.CannotListen.Wrap(err, "address", config.Listen)
	}
	routes := newRoutes(config)
	s := &Server{address: "http://" + listener.Addr().String(), tasks: routes.tasks}
	if own, ok := listener.Addr().(*net.TCPAddr); ok && own.IP.IsUnspecified() {
		s.address = "http://127.0.0.1:" + strconv.Itoa(own.Port)
	}
	s.http = &http.Server{
		Handler: routes, MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: 2 * time.Minute, IdleTimeout: time.Minute,
	}
	go s.http.Serve(netutil.LimitListener(listener, mostConnections)) //nolint:errcheck // it ends when closed
	return s, nil
}

// Address is the base of the routes, such as "http://127.0.0.1:8737".
func (s *Server) Address() string { return s.address }

// Close stops listening, and ends and forgets every task.
func (s *Server) Close() error {
	defer s.tasks.close()
	return s.http.Close()
}
