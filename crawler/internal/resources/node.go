package resources

import (
	"bytes"
	"context"
	"net/http"
	"strings"

	"sitekeep/crawler/internal/capture"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/internal/stream"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A node is a stored resource and what it names in turn. It doesn't change once it is made.
type node struct {
	Entry
	role  role
	base  string // where it ended up
	refs  Refs
	blank bool // it says nothing, though it came as a success
	lost  bool // it is held in name, but the store no longer has it

	// loaded and warnings are a rendered frame's.
	loaded   []Entry
	warnings []*reason.Reason
}

func missing(n need, why *reason.Reason) *node {
	return &node{Entry: Entry{URL: n.url, Missing: why}}
}

// IsMade reports whether an address names a file that existed only in the browser.
func IsMade(address string) bool { return strings.HasPrefix(address, capture.MadeOrigin) }

// atHand is get, where that takes no work.
func (c *Collector) atHand(n need) (*node, bool) {
	now, ready := c.shown.peek(n.key())
	return now, ready && (n.previous.Hash == "" || now.Hash == n.previous.Hash)
}

// get returns a resource as the site has it now, or as the page holds it if that is better.
func (c *Collector) get(ctx context.Context, n need) (*node, error) {
	if IsMade(n.url) {
		if made, ready := c.shown.peek(ref{url: n.url}.key()); ready {
			return made, nil
		}
		return c.restore(n, missing(n, reason.NotFetchable.With()))
	}
	if c.config.Mend && n.previous.Hash != "" {
		if held, err := c.restore(n, nil); err != nil || !held.lost {
			return held, err
		}
	}
	now, err := c.shown.get(n.key(), func() (*node, error) { return c.fetch(ctx, n) })
	if err != nil || !c.isWorse(now, n.previous) {
		return now, err
	}
	return c.restore(n, now)
}

// isWorse reports whether a resource has failed, come empty or been cut short, where a good one is held.
func (c *Collector) isWorse(now *node, held Entry) bool {
	if held.Hash == "" || now.Hash == held.Hash {
		return false
	}
	return now.Hash == "" || now.blank || scope.KindOfType(held.Type) == scope.Picture && scope.KindOfType(now.Type) != scope.Picture ||
		record.IsCutShort(c.config.Store, held.Hash, held.Size, now.Hash, now.Size)
}

func (c *Collector) fetch(ctx context.Context, n need) (*node, error) {
	if n.role == media && stream.IsNamed(n.url, "") && !c.config.LeaveOut(scope.Media) {
		return c.keepStream(ctx, n)
	}
	request := gate.Request{URL: n.url, Referer: n.referer, ReferrerPolicy: n.policy, Spill: true, Accept: func(contentType string) error {
		if kind := scope.KindOfType(strings.ToLower(contentType)); kind != scope.Document && c.config.LeaveOut(kind) || c.config.Media.refuses(contentType) {
			return reason.KindLeftOut.With()
		}
		return nil
	}}
	if n.previous.Hash != "" && !c.config.Refresh && !c.config.Mend {
		request.ETag, request.LastModified = n.previous.ETag, n.previous.LastModified
	}
	reply, why, err := c.ask(ctx, request)
	if err != nil {
		return nil, err
	}
	defer reply.Close()
	switch {
	case reply != nil && reply.Status == http.StatusNotModified:
		return c.restore(n, missing(n, why))
	case why != nil:
		return missing(n, why), nil
	case n.role == media && stream.IsManifest(reply.Body):
		return c.keepStream(ctx, n)
	}
	made := &node{
		Entry: Entry{URL: n.url, Type: TypeOf(reply), ETag: reply.Header.Get("Etag"), LastModified: reply.Header.Get("Last-Modified")},
		role:  n.role, base: reply.URL,
	}
	if err = c.keepReply(ctx, made, n, reply); err != nil && !IsHalt(err) && ctx.Err() == nil {
		return missing(n, reason.Of(err)), nil
	}
	return made, err
}

func (c *Collector) keepReply(ctx context.Context, made *node, n need, reply *gate.Response) (err error) {
	isPage := scope.KindOfType(made.Type) == scope.NotAFile
	switch {
	case looksLikeMarkup(reply.Body) && made.Type != SVG && (n.role == sheet || n.role != frame && (isPage || isPicture(made.Type))):
		return reason.PageInItsPlace.With()
	case n.role == subtitles:
		return c.keepSubtitles(ctx, made, n, reply)
	case n.role == sheet, isPage && n.role == frame, made.Type == SVG, made.Type == CSS:
		err = Load(reply, c.config.TextLimit)
	default:
		if isPage {
			made.Type = UnknownType
		}
		isWords := isPicture(made.Type) && strings.HasPrefix(http.DetectContentType(reply.Body), "text/")
		made.Size, made.blank = reply.Size(), reply.Size() == 0 || isWords
		made.Hash, err = Put(c.config.Store, reply, made.Type)
		return err
	}
	switch {
	case err != nil:
		return err
	case n.role == sheet:
		made.Type, made.refs.encoding, made.blank = CSS, n.encoding, !bytes.ContainsAny(reply.Body, "{@")
		return c.keep(made, markup.DecodeCSS(reply.Body, reply.Header.Get("Content-Type"), n.encoding))
	case isPage:
		made.blank = len(bytes.TrimSpace(reply.Body)) == 0
		return c.keepFrame(ctx, made, reply)
	}
	return c.keep(made, reply.Body)
}

// ask returns a reply with content, or why there is none, which a 304 counts as.
func (c *Collector) ask(ctx context.Context, request gate.Request) (*gate.Response, *reason.Reason, error) {
	request.ValidFor = "*" // an entry's validators are those of the address that it ends at
	reply, err := c.config.Fetch(ctx, request)
	if IsHalt(err) {
		return nil, nil, err
	}
	switch {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case err != nil:
		return nil, reason.Of(err), nil
	}
	return reply, gate.StatusReason(reply), nil
}

func looksLikeMarkup(body []byte) bool {
	return strings.HasPrefix(http.DetectContentType(body), HTML) && !strings.HasPrefix(strings.TrimSpace(string(body[:min(len(body), 64)])), "<!--")
}

// restore falls back on the copy that is held, if there is one: an error never takes a good resource away.
func (c *Collector) restore(n need, otherwise *node) (*node, error) {
	if n.previous.Hash == "" {
		return otherwise, nil
	}
	return c.held.get(n.previous.Hash+n.key(), func() (*node, error) {
		held := &node{Entry: n.previous, role: n.role, base: n.url}
		if held.Type != CSS && held.Type != SVG && held.Type != HTML {
			held.lost = c.config.Mend && !record.Intact(c.config.Store, held.Hash)
			return held, nil
		}
		content, err := c.config.Store.Get(held.Hash)
		if held.lost = err != nil || record.Digest(content) != held.Hash; held.lost {
			return held, nil
		}
		if _, err := held.strip(content); err != nil {
			return missing(n, reason.Of(err)), nil
		}
		return held, nil
	})
}

// RefsOf reads the addresses in a page or drawing that is already stripped.
func RefsOf(content []byte, mediaType, address string) (*Refs, error) {
	stored := &node{Entry: Entry{Type: mediaType}, base: address}
	_, err := stored.strip(content)
	return &stored.refs, err
}

func (c *Collector) keepFrame(ctx context.Context, n *node, reply *gate.Response) error {
	document, err := Read(reply)
	if err != nil {
		return err
	}
	rendered, err := c.config.Render(ctx, document, reply)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case IsHalt(err):
		return err
	case err != nil:
		n.warnings = []*reason.Reason{reason.Of(err)}
		document.WithoutBrowser()
	case rendered != nil && rendered.RedirectTo == "":
		if document, err = rendered.Freeze(document); err != nil {
			return err
		}
		if n.loaded, err = c.loadedBy(ctx, rendered, reply.URL); err != nil {
			return err
		}
		if err := c.Adopt(rendered); err != nil {
			return err
		}
		n.warnings = rendered.Warnings
	}
	document.Strip()
	warnings, err := c.MendPlayers(ctx, document, rendered)
	if err != nil {
		return err
	}
	n.Type, n.refs, n.warnings = HTML, *document.Strip(), append(n.warnings, warnings...)
	n.refs.names() // now, so that the tree is not kept
	n.refs.links = n.refs.Links(n.base)
	return c.put(n, document.Render())
}

// Adopt stores the files that existed only in the browser.
func (c *Collector) Adopt(rendered *Rendered) error {
	if rendered == nil {
		return nil
	}
	for _, file := range rendered.Made {
		_, err := c.shown.get(ref{url: file.URL}.key(), func() (*node, error) {
			made := &node{Entry: Entry{URL: file.URL, Type: file.Type}, base: file.Base}
			if made.base == "" {
				made.base = file.URL
			}
			err := c.keep(made, file.Body)
			if err != nil && !IsHalt(err) {
				return missing(need{ref: ref{url: file.URL}}, reason.Of(err)), nil
			}
			return made, err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Collector) keep(n *node, content []byte) error {
	content, err := n.strip(content)
	if err != nil {
		return err
	}
	return c.put(n, content)
}

func (c *Collector) put(n *node, content []byte) (err error) {
	n.Size = int64(len(content))
	n.Hash, err = c.config.Store.Put(content, n.Type)
	return HaltOn(err)
}

// strip strips content of the node's type and notes what it names. Text is UTF-8 by now, but for a drawing's.
func (n *node) strip(content []byte) (stripped []byte, err error) {
	base := weburl.NewBase(n.base, "utf-8")
	switch n.Type {
	case CSS:
		content = markup.RewriteCSS(content, base, n.refs.Note)
	case SVG:
		content, err = markup.RewriteSVG(content, base, n.refs.Note)
	case HTML:
		var document *Document
		if document, err = parse(content, HTML, base); err == nil {
			n.refs = *document.Strip()
			n.refs.names()
			content = document.Render()
		}
	}
	n.refs.links = n.refs.Links(n.base)
	return content, err
}
