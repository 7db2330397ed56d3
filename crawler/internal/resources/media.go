package resources

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"sitekeep/crawler/internal/gate"
	"sitekeep/crawler/internal/stream"
	"sitekeep/crawler/reason"
)

const subtitlesType = "text/vtt"

// Media says how video and sound are saved.
type Media struct {
	NoVideo, Best bool
	Scratch       string
	Partials      *gate.Partials
	Limit         func(address string) int64
	// Report hears how far a stream has got, and End that it is over.
	Report func(address string, done, total int64)
	End    func(address string)
}

func (c *Collector) source(referer string) stream.Source {
	return stream.Source{Fetch: c.config.Fetch, Referer: referer, Best: c.config.Media.Best}
}

// keepStream stores a whole stream as one file, under its manifest's address.
func (c *Collector) keepStream(ctx context.Context, n need) (*node, error) {
	file, fingerprint, err := c.fetchStream(ctx, n)
	if file == nil {
		return c.withoutStream(ctx, n, err)
	}
	defer file.Close()
	made := &node{Entry: Entry{URL: n.url, Type: "audio/mp4", ETag: fingerprint}, role: n.role, base: n.url}
	if file.HasVideo() {
		made.Type = "video/mp4"
	}
	content, writer := io.Pipe()
	written := make(chan error, 1)
	go func() {
		var err error
		defer func() { written <- err; writer.CloseWithError(err) }()
		defer Recover(&err)
		err = file.Write(writer)
	}()
	made.Hash, made.Size, err = c.config.Store.PutStream(content, made.Type)
	_ = content.CloseWithError(io.ErrClosedPipe)
	if unwritable := <-written; unwritable != nil && errors.Is(err, unwritable) {
		return c.withoutStream(ctx, n, unwritable)
	}
	return made, HaltOn(err)
}

// fetchStream returns neither a file nor an error if the stream is the one that is held.
func (c *Collector) fetchStream(ctx context.Context, n need) (_ *stream.File, fingerprint string, _ error) {
	media := c.config.Media
	found, err := c.source(n.referer).Open(ctx, n.url)
	switch {
	case err != nil:
		return nil, "", err
	case found.HasVideo && media.NoVideo:
		return nil, "", reason.KindLeftOut.With()
	case n.previous.Hash != "" && n.previous.ETag == found.Fingerprint() && !c.config.Refresh && !c.config.Mend:
		return nil, "", nil
	}
	defer media.End(n.url)
	partial, release := media.Partials.Claim("stream " + n.url)
	defer release()
	file, err := found.Fetch(ctx, stream.Download{
		Scratch: media.Scratch, Partial: partial, Limit: media.Limit(n.url),
		Progress: func(done, total int64) { media.Report(n.url, done, total) },
	})
	if err == nil && media.NoVideo && file.HasVideo() {
		file.Close()
		return nil, "", reason.KindLeftOut.With()
	}
	return file, found.Fingerprint(), err
}

func (c *Collector) withoutStream(ctx context.Context, n need, err error) (*node, error) {
	large, tooLarge := errors.AsType[stream.TooLarge](err)
	switch {
	case err == nil:
		return c.restore(n, nil)
	case IsHalt(err):
		return nil, err
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case tooLarge:
		//nolint:gosec // sizes are positive
		err = gate.TooLarge(min(c.config.Media.Limit(n.url), stream.Largest), large.Size)
	}
	return missing(n, reason.Of(err)), nil
}

// keepSubtitles stores them as WebVTT, whatever they came as.
func (c *Collector) keepSubtitles(ctx context.Context, made *node, n need, reply *gate.Response) error {
	if err := Load(reply, c.config.TextLimit); err != nil {
		return err
	}
	content := reply.Body
	if !bytes.HasPrefix(bytes.TrimPrefix(content, []byte("\xef\xbb\xbf")), []byte("WEBVTT")) {
		cues, err := c.source(n.referer).Cues(ctx, n.url)
		if err != nil {
			return err
		}
		if content = stream.WebVTT(cues); len(cues) == 0 {
			return reason.SubtitlesFormat.With("label", reply.MediaType())
		}
	}
	made.Type = subtitlesType
	return c.put(made, content)
}

func (m Media) refuses(contentType string) bool {
	return m.NoVideo && strings.HasPrefix(strings.ToLower(contentType), "video/")
}
