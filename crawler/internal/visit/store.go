package visit

import (
	"context"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/profile"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
)

// A storer puts a copy's bytes, and the server's, in the store. They count for nothing until a commit names them.
type storer struct {
	to        record.StreamStore
	extractor profile.Extractor
}

func (s storer) store(_ context.Context, d *draft) (err error) {
	capture := d.capture
	if d.page != nil {
		d.page.profile = profile.Of(d.page.Root, capture, s.extractor)
		d.result.Content = d.page.profile.Content()
		d.content = d.page.Render()
	}
	if capture.OriginalHash, err = resources.Put(s.to, d.reply, capture.Type); err != nil {
		return err
	}
	if capture.Hash, capture.Size = capture.OriginalHash, d.reply.Size(); d.content != nil {
		capture.Size = int64(len(d.content))
		capture.Hash, err = s.to.Put(d.content, capture.Type)
	}
	if d.page == nil {
		d.result.Content = new(endless.Read("", "", nil, []string{capture.Hash}))
	}
	if !d.task.Held {
		d.result.Capture = capture
	}
	return resources.HaltOn(err)
}
