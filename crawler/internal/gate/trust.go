package gate

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/asn1"
	"encoding/hex"
	"encoding/pem"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

const (
	mostIssuerFetches = 5 // for one certificate, redirects included
	issuerBytes       = 64 << 10
	issuerTimeout     = 8 * time.Second
)

// trust decides whether a server is who it claims to be.
type trust struct {
	roots      *x509.CertPool
	pinned     string
	pinnedSite string
	network    *network
	userAgent  string
	issuers    *memo[[]*x509.Certificate]
}

func newTrust(life context.Context, config *Config, n *network) *trust {
	t := &trust{roots: config.Roots, pinned: config.Certificate, network: n, userAgent: config.UserAgent, issuers: newMemo[[]*x509.Certificate](life)}
	if start, err := parseTarget(config.Start); err == nil {
		t.pinnedSite = start.site()
	}
	return t
}

// tlsConfig offers what Chromium does, which unlike Go includes RSA key exchange.
func tlsConfig(r route) *tls.Config {
	config := &tls.Config{
		ServerName: r.target.name, MinVersion: tls.VersionTLS12, NextProtos: []string{"h2", "http/1.1"},
		Renegotiation:      tls.RenegotiateFreelyAsClient,
		InsecureSkipVerify: true, // trust.verify takes its place, before anything is sent
		CipherSuites: []uint16{
			tls.TLS_RSA_WITH_AES_128_GCM_SHA256, tls.TLS_RSA_WITH_AES_256_GCM_SHA384,
			tls.TLS_RSA_WITH_AES_128_CBC_SHA, tls.TLS_RSA_WITH_AES_256_CBC_SHA,
		},
	}
	for _, suite := range tls.CipherSuites() {
		config.CipherSuites = append(config.CipherSuites, suite.ID)
	}
	if r.http1 {
		config.NextProtos = []string{"http/1.1"}
	}
	return config
}

// verify checks a server's chain, fetching the intermediate certificates that it has left out.
func (t *trust) verify(ctx context.Context, to *target, chain []*x509.Certificate) error {
	leaf := chain[0]
	if to.site() == t.pinnedSite && strings.EqualFold(fingerprint(leaf), t.pinned) {
		return nil
	}
	options := x509.VerifyOptions{Roots: t.roots, Intermediates: x509.NewCertPool()}
	var err error
	for fetches, more := mostIssuerFetches, chain; len(more) > 0; {
		for _, certificate := range more {
			options.Intermediates.AddCert(certificate)
		}
		if _, err = leaf.Verify(options); !errors.As(err, &x509.UnknownAuthorityError{}) {
			break
		}
		more = t.issuersOf(ctx, more, &fetches)
	}
	switch {
	case err == nil && leaf.VerifyHostname(to.name) == nil:
		return nil
	case err == nil:
		return reason.BadCertificate.With("variant", "other_site", "host", to.url.Host)
	case ctx.Err() != nil:
		return ctx.Err()
	}
	why := untrusted(err, leaf, to)
	if to.site() == t.pinnedSite {
		if why.Args[reason.Fingerprint] = fingerprint(leaf); t.pinned != "" {
			why.Args["variant"] = "changed"
		}
	}
	return why
}

func untrusted(err error, leaf *x509.Certificate, to *target) *reason.Reason {
	variant, date := "unknown_issuer", leaf.NotAfter
	invalid, isInvalid := errors.AsType[x509.CertificateInvalidError](err)
	switch now := time.Now(); {
	case now.After(leaf.NotAfter):
		variant = "expired"
	case now.Before(leaf.NotBefore):
		variant, date = "early", leaf.NotBefore
	case bytes.Equal(leaf.RawIssuer, leaf.RawSubject):
		variant = "self_signed"
	case isInvalid && invalid.Reason == x509.Expired:
		variant = "issuer_expired"
	case isInvalid:
		variant = "unsound"
	}
	return reason.BadCertificate.With("variant", variant, "host", to.url.Host, "date", date.Format(time.DateOnly))
}

func fingerprint(certificate *x509.Certificate) string {
	sum := sha256.Sum256(certificate.Raw)
	return hex.EncodeToString(sum[:])
}

// issuersOf fetches what certificates name as their issuers. Only over http, which needs no certificate itself.
func (t *trust) issuersOf(ctx context.Context, certificates []*x509.Certificate, fetches *int) (found []*x509.Certificate) {
	for _, certificate := range certificates {
		for _, address := range certificate.IssuingCertificateURL {
			if *fetches == 0 || !strings.HasPrefix(address, "http:") {
				continue
			}
			*fetches--
			issuers, _ := t.issuers.get(ctx, address, func(ctx context.Context) ([]*x509.Certificate, time.Duration, error) {
				file, err := t.download(ctx, address)
				if err != nil {
					return nil, 10 * time.Second, err
				}
				return parseCertificates(file), time.Hour, nil
			})
			found = append(found, issuers...)
		}
	}
	return found
}

// download keeps to the address policy but takes no turn, since the request that waits on it may hold the only one.
func (t *trust) download(ctx context.Context, address string) ([]byte, error) {
	ctx, cancel := withAwakeTimeout(ctx, issuerTimeout)
	defer cancel()
	for range mostIssuerFetches {
		to, err := parseTarget(address)
		if err != nil || to.url.Scheme != "http" {
			break
		}
		r, err := t.network.routeTo(ctx, to)
		if err != nil {
			return nil, err
		}
		reply, err := t.network.roundTrip(ctx, r, http.MethodGet, http.Header{"User-Agent": {t.userAgent}}, nil)
		if err != nil {
			return nil, err
		}
		file, err := io.ReadAll(io.LimitReader(reply.Body, issuerBytes))
		_ = reply.Body.Close()
		if reply.StatusCode/100 != 3 {
			return file, err
		}
		address, _ = weburl.Resolve(address, reply.Header.Get("Location"))
	}
	return nil, reason.NotFetchable.With()
}

// parseCertificates reads the forms in which authorities publish theirs: DER, PEM and PKCS #7.
func parseCertificates(file []byte) []*x509.Certificate {
	if block, _ := pem.Decode(file); block != nil {
		file = block.Bytes
	}
	var bundle struct {
		Type   asn1.ObjectIdentifier
		Signed struct {
			Version          int
			Digests, Content asn1.RawValue
			Certificates     asn1.RawValue `asn1:"tag:0"`
		} `asn1:"explicit,tag:0"`
	}
	if _, err := asn1.Unmarshal(file, &bundle); err == nil {
		file = bundle.Signed.Certificates.Bytes
	}
	certificates, _ := x509.ParseCertificates(file)
	return certificates
}
