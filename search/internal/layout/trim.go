package layout

import "golang.org/x/net/html/atom"

// trim notes the clutter inside an article that no class name gives away.
func (c *Content) trim() {
	var blocks []*Box
	c.Root.Walk(func(b *Box) bool {
		if b.IsText() || c.Omits(b) {
			return false
		}
		if b != c.Root && b.Block && c.isInterruption(b) {
			c.clutter[b] = true
			return false
		}
		if b.Block && b.Own > 0 {
			blocks = append(blocks, b)
		}
		return b.DataAtom != atom.Table && b.DataAtom != atom.Blockquote && b.DataAtom != atom.Pre || b == c.Root
	})
	// A heading with nothing after it introduced something that has been cut.
	for i := len(blocks) - 1; i > 0 && blocks[i].IsHeading() && !c.hasTextAfter(blocks[i]); i-- {
		c.clutter[blocks[i]] = true
	}
}

func (c *Content) isInterruption(b *Box) bool {
	switch {
	case b.Text == 0 || b.Text*2 > c.Root.Text:
		return false
	case b.IsHeading():
		return b.Line() == c.Headline
	case b.isTeaser():
		return true
	case b.DataAtom == atom.Li || b.DataAtom == atom.Blockquote || b.isTabular():
		return false
	}
	return b.Prose == 0 && b.Linked*10 > b.Text*7
}

func (b *Box) isTabular() bool {
	switch b.DataAtom {
	case atom.Table, atom.Thead, atom.Tbody, atom.Tr, atom.Td, atom.Th:
		return true
	}
	return false
}

func (c *Content) hasTextAfter(b *Box) bool {
	for ; b != c.Root; b = b.Up {
		for next := b.Next; next != nil; next = next.Next {
			if next.PlainText(c.Omits) != "" {
				return true
			}
		}
	}
	return false
}
