package reason

// Replies that would never end.
const (
	LiveStream   Code = "live_stream"
	ReplyTooSlow Code = "reply_too_slow"
)

// How a site is reached.
const (
	SavedOverHTTP       Code = "saved_over_http"
	CertificateAccepted Code = "certificate_accepted"
	ProxyUnfit          Code = "proxy_unfit"
	LanguageUnfit       Code = "language_unfit"
)

// Fingerprint is the argument of a BadCertificate reason that names the certificate, if the person may accept it.
const Fingerprint = "fingerprint"
