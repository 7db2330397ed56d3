package store

import (
	"context"

	"sitekeep/search/internal/outline"
)

// recalledAtOnce is how much text an export reads before the memory that maps it is released.
const recalledAtOnce = 16 << 20

// Recall returns what was made of a source, if some page in the index has it and reads back sound.
// Its language is only that of its stemmer.
func (s *Store) Recall(source outline.Source) (found outline.Outline, ok bool) {
	key := source.Key()
	err := s.Read(context.Background(), func(v *View) error {
		found, ok = v.outlineOf(key)
		return nil
	})
	if s.recalled.Add(int64(len(found.Text))) > recalledAtOnce {
		s.releasePages()
	}
	return found, ok && err == nil
}

func (v *View) outlineOf(key string) (outline.Outline, bool) {
	for _, p := range v.parts {
		sources, err := p.Segment().Dictionary(sourceField)
		if v.failed(err) {
			break
		}
		for n := range v.postings(sources, key) {
			page := &p.pages[n]
			o := outline.Outline{Language: string(page.Stemmer), IsFile: page.IsFile}
			if _, o.Text, o.About = v.Load(p.first + n); uint64(digestOf(o, page.Site)) == page.Digest {
				return o, true
			}
		}
	}
	return outline.Outline{}, false
}
