package evidence

// A template is a group of pages, with one set of scripts, to whose furniture the browser does the same.
type template struct {
	*stencil
	pages int
	kinds map[kind]int // on how many of them each was seen, and left alone
}

func newTemplate() *template {
	return &template{stencil: newStencil(), kinds: map[kind]int{}}
}

// knows reports whether the template's pages have had all of a page's markup, but for what is excused.
func (t *template) knows(page *Page, excused func(doubt) bool) bool {
	for k, about := range page.kinds {
		if t.kinds[k] == 0 && !excused(about) {
			return false
		}
	}
	return true
}

// lacking counts the kinds that all of the template's pages have, and this one doesn't.
func (t *template) lacking(page *Page) (count int) {
	for k, pages := range t.kinds {
		if _, has := page.kinds[k]; pages == t.pages && !has {
			count++
		}
	}
	return count
}

func (t *template) learn(page *Page, edits Edits) {
	t.adopt(edits)
	t.pages++
	for k := range page.kinds {
		t.kinds[k]++
	}
}
