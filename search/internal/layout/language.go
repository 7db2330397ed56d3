package layout

import "sitekeep/search/internal/words"

// Language is the page's declared language tag, or else a guess from its text, or "".
func (p *Page) Language(guess func(text string) string) string {
	if tag := words.CleanTag(p.Head.Language); tag != "" {
		return tag
	}
	var sample []byte
	p.Landmark().Walk(func(b *Box) bool {
		if b.IsText() && len(sample) < words.SampleSize {
			sample = AppendSqueezed(AppendSqueezed(sample, b.Data), " ")
		}
		return !b.Furniture && b.Data != "pre" && len(sample) < words.SampleSize
	})
	return guess(string(sample))
}
