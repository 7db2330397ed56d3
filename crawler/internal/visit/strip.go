package visit

import (
	"cmp"
	"context"
	"net/http"

	"sitekeep/crawler/internal/evidence"
	"sitekeep/crawler/internal/profile"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// strip takes out all that could run, and notes what is named. Of files only a drawing can hold scripts.
func strip(_ context.Context, d *draft) (err error) {
	p, capture := d.page, d.capture
	if p == nil {
		if capture.Type == resources.SVG {
			d.refs = &resources.Refs{}
			d.content, err = markup.RewriteSVG(d.reply.Body, weburl.NewBase(d.reply.URL, "utf-8"), d.refs.Note)
		}
		return err
	}
	d.refs = p.strip()
	d.result.Links = d.refs.Links(d.reply.URL)
	p.platform.Judge(d.result.Links)
	if capture.Kind = p.kind; d.task.IsStart {
		d.result.Front = p.platform
	}
	if p.needsDrawers {
		p.AddDrawers()
		p.AddSearchBox()
	}
	texts := evidence.Texts(p.Root)
	p.textLength = profile.Length(texts)
	capture.Title, capture.Canonical, capture.TextDigest = p.Facts.Title, p.Facts.Canonical, evidence.TextDigest(texts)
	capture.RobotsMeta = cmp.Or(p.Facts.Robots, d.reply.Header.Get("X-Robots-Tag"))
	capture.Rendering, capture.Warnings = p.rendering, p.warnings
	if p.Flattened {
		capture.Warnings = append(capture.Warnings, reason.MarkupFlattened.With())
	}
	return nil
}

func keptHeader(header http.Header) http.Header {
	header = header.Clone()
	for _, secret := range []string{"Set-Cookie", "Set-Cookie2", "Authorization", "Authentication-Info", "X-Csrf-Token", "X-Xsrf-Token"} {
		header.Del(secret)
	}
	return header
}
