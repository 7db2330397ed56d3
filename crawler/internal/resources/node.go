package resources

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"sitekeep/crawler/internal/capture"
	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/scope"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/reason"
	"sitekeep/crawler/weburl"
)

// A node is a stored resource and what it names in turn. It doesn't change once it is made.
type node struct {
	Entry
	role role
	base string // where it ended up
	refs Refs

	// loaded and warnings are a rendered frame's.
	loaded   []Entry
	warnings []*reason.Reason
}

func missing(n need, why *reason.Reason) *node {
	return &node{Entry: Entry{URL: n.url, Missing: why}}
}

func isMade(address string) bool { return strings.HasPrefix(address, capture.MadeOrigin) }

func (c *Collector) get(ctx context.Context, n need) (*node, error) {
	if isMade(n.url) {
		if made, ready := c.shown.peek(ref{url: n.url}); ready {
			return made, nil
		}
		return c.restore(n, reason.NotFetchable.With())
	}
	return c.shown.get(n.ref, func() (*node, error) { return c.fetch(ctx, n) })
}

func (c *Collector) fetch(ctx context.Context, n need) (*node, error) {
	request := gate.Request{URL: n.url, Referer: n.referer, Accept: func(contentType string) error {
		if kind := scope.KindOfType(strings.ToLower(contentType)); kind != scope.Document && c.config.LeaveOut(kind) {
			return reason.KindLeftOut.With()
		}
		return nil
	}}
	if n.previous.Hash != "" {
		request.ETag, request.LastModified = n.previous.ETag, n.previous.LastModified
	}
	reply, why, err := c.ask(ctx, request)
	switch {
	case err != nil:
		return nil, err
	case why != nil:
		return c.restore(n, why)
	}
	made := &node{
		Entry: Entry{URL: n.url, Type: TypeOf(reply), ETag: reply.Header.Get("Etag"), LastModified: reply.Header.Get("Last-Modified")},
		role:  n.role, base: reply.URL,
	}
	isPage := scope.KindOfType(made.Type) == scope.NotAFile
	switch {
	case n.role == sheet && !looksLikeMarkup(reply.Body):
		made.Type, made.refs.encoding = CSS, n.encoding
		err = c.keep(made, markup.DecodeCSS(reply.Body, reply.Header.Get("Content-Type"), n.encoding))
	case isPage && n.role == frame:
		err = c.keepFrame(ctx, made, reply)
	case isPage && looksLikeMarkup(reply.Body), n.role == sheet:
		return c.restore(n, reason.PageInItsPlace.With())
	case isPage:
		made.Type = unknownType
		fallthrough
	default:
		err = c.keep(made, reply.Body)
	}
	if _, halt := errors.AsType[Halt](err); err != nil && !halt && ctx.Err() == nil {
		return c.restore(n, reason.Of(err))
	}
	return made, err
}

// ask returns a reply with content, or why there is none, which a 304 counts as.
func (c *Collector) ask(ctx context.Context, request gate.Request) (*gate.Response, *reason.Reason, error) {
	request.ValidFor = "*" // an entry's validators are those of the address that it ends at
	reply, err := c.config.Fetch(ctx, request)
	if _, halt := errors.AsType[Halt](err); halt {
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

// restore falls back on the copy that is held: an error never takes a good resource away.
func (c *Collector) restore(n need, why *reason.Reason) (*node, error) {
	if n.previous.Hash == "" {
		return missing(n, why), nil
	}
	held := &node{Entry: n.previous, role: n.role, base: n.url}
	if held.Type != CSS && held.Type != SVG && held.Type != HTML {
		return held, nil
	}
	content, err := c.config.Store.Get(held.Hash)
	if err != nil {
		return nil, Halt{err}
	}
	if _, err := held.strip(content); err != nil {
		return missing(n, reason.Of(err)), nil
	}
	return held, nil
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
	case err != nil:
		n.warnings = []*reason.Reason{reason.Of(err)}
		document.WithoutBrowser()
	case rendered != nil && rendered.RedirectTo == "":
		if document, err = document.Frozen(rendered.HTML); err != nil {
			return err
		}
		if n.loaded, err = c.loadedBy(ctx, rendered, reply.URL); err != nil {
			return err
		}
		if err := c.adopt(rendered); err != nil {
			return err
		}
		n.warnings = rendered.Warnings
	}
	n.Type, n.refs = HTML, *document.Strip()
	n.refs.links = n.refs.Links(n.base)
	return c.put(n, document.Render())
}

// adopt stores the files that existed only in the browser.
func (c *Collector) adopt(rendered *Rendered) error {
	if rendered == nil {
		return nil
	}
	for _, file := range rendered.Made {
		_, err := c.shown.get(ref{url: file.URL}, func() (*node, error) {
			made := &node{Entry: Entry{URL: file.URL, Type: file.Type}, base: file.Base}
			if made.base == "" {
				made.base = file.URL
			}
			err := c.keep(made, file.Body)
			if _, halt := errors.AsType[Halt](err); err != nil && !halt {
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
			content = document.Render()
		}
	}
	n.refs.links = n.refs.Links(n.base)
	return content, err
}
