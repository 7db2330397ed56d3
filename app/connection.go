package main

import (
	"github.com/spf13/pflag"

	"sitekeep/backend"
	"sitekeep/crawler"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

func (e *env) bindProxy(flags *pflag.FlagSet) {
	flags.StringVar(&e.proxy, "proxy", "", "an HTTP or SOCKS5 proxy's `URL`, in place of the system's")
}

func bindConnection(flags *pflag.FlagSet, options *crawler.Options, acceptCertificate *bool) {
	flags.Var(languages{&options.Language}, "language", "the language to ask for, or several, as in de-AT,en (default the system's)")
	flags.BoolVar(acceptCertificate, "accept-certificate", false, "accept this site's expired or self-signed certificate, and send it no sign-in")
}

// languages is a flag that takes language tags.
type languages struct{ value *string }

func (l languages) String() string { return *l.value }
func (languages) Type() string     { return "tag" }

func (l languages) Set(text string) (err error) {
	*l.value, err = crawler.ParseLanguage(text)
	return err
}

// tellConnection says when a site was reached less safely than its address promised, or how it could be.
func (e *env) tellConnection(request backend.SaveRequest, site backend.Site) {
	asked, _ := weburl.Typed(request.Address)
	host := weburl.Host(site.StartURL)
	switch {
	case site.Stopped != nil && site.Stopped.Certificate != "":
		e.tell("To save it anyway, run 'sitekeep mirror' on its address with --accept-certificate.")
	case request.AcceptCertificate && site.Options.Certificate != "":
		e.tell("%s", reason.CertificateAccepted.With("host", host))
	case site.Pages > 0 && weburl.Scheme(asked) == "https" && weburl.Scheme(site.StartURL) == "http" && !weburl.HasScheme(request.Address):
		e.tell("%s", reason.SavedOverHTTP.With("host", host))
	}
}
