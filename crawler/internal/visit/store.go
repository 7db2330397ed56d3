package visit

import (
	"context"
	"strings"

	"sitekeep/crawler/internal/endless"
	"sitekeep/crawler/internal/record"
	"sitekeep/crawler/internal/resources"
	"sitekeep/crawler/internal/scope"
)

// A storer puts a copy's bytes, and the server's, in the store. They count for nothing until a commit names them.
type storer struct{ to record.StreamStore }

func (s storer) store(_ context.Context, d *draft) (err error) {
	capture := d.capture
	if d.page != nil {
		d.content = d.page.Render()
		d.result.Content = new(endless.Read(capture.URL, d.page.texts, picturesOf(capture)))
	}
	if capture.OriginalHash, err = resources.Put(s.to, d.reply, capture.Type); err != nil {
		return err
	}
	if capture.Hash, capture.Size = capture.OriginalHash, d.reply.Size(); d.content != nil {
		capture.Size = int64(len(d.content))
		capture.Hash, err = s.to.Put(d.content, capture.Type)
	}
	if !d.task.Held {
		d.result.Capture = capture
	}
	return resources.HaltOn(err)
}

// picturesOf leaves out those that are drawn anew for every visit.
func picturesOf(capture *record.Capture) []string {
	var hashes []string
	for _, resource := range capture.Resources {
		if scope.KindOfType(resource.Type) != scope.Document && resource.Hash != "" && !strings.Contains(strings.ToLower(resource.URL), "captcha") {
			hashes = append(hashes, resource.Hash)
		}
	}
	return hashes
}
