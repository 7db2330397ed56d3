package evidence

import (
	"hash/maphash"
	"iter"
	"sync"

	"golang.org/x/net/html"
)

// A place names a node so that it is known again on another page of the same template.
type place struct {
	exact uint64 // by all that lies above it, and its number among siblings of its name
	sort  uint64 // by its name and its parent's alone
	name  uint64
}

var seed = sync.OnceValue(maphash.MakeSeed)

// children yields an element's shown children, each with its place.
func (p place) children(parent *html.Node) iter.Seq2[*html.Node, place] {
	return func(yield func(*html.Node, place) bool) {
		var met map[uint64]uint64
		if parent.FirstChild != parent.LastChild {
			met = map[uint64]uint64{}
		}
		for node := range parent.ChildNodes() {
			if !isShown(node) {
				continue
			}
			name := nameOf(node)
			child := place{exact: mix(p.exact, name, met[name]), sort: mix(p.name, name, 0), name: name}
			if met != nil {
				met[name]++
			}
			if !yield(node, child) {
				return
			}
		}
	}
}

// nameOf leaves out what marks the present page: later classes, numbers, and all classes of the body.
func nameOf(node *html.Node) uint64 {
	var name [4]string
	if node.Type == html.ElementNode {
		name[0] = node.Data
	}
	if node.Type == html.ElementNode && !isFrame(node) {
		name[1], name[2] = withoutCounter(attribute(node, "id")), withoutCounter(firstClass(node))
		name[3] = attribute(node, "name") + attribute(node, "rel")
	}
	return maphash.Comparable(seed(), name)
}

func mix(a, b, c uint64) uint64 { return maphash.Comparable(seed(), [3]uint64{a, b, c}) }
