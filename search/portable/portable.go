// Package portable writes a search page for an exported folder. It works opened from disk, where a page
// may load scripts but can't read files, so each piece of its index is a script that hands over its data.
package portable

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"strings"

	"sitekeep/crawler/wording"
	"sitekeep/search/internal/layout"
	"sitekeep/search/internal/outline"
	"sitekeep/search/internal/words"
)

// PageName is the search page's file. It takes its query as ?q=.
const PageName = "sitekeep-search.html"

const (
	folder = "sitekeep-search/"
	// textShardSize and termShardSize trade the bytes that a query loads against the number of files.
	textShardSize = 128 << 10
	termShardSize = 64 << 10
	// volumeSize is how much memory the postings may take before they are written out.
	volumeSize = 16 << 20
	// readAhead is how many documents are parsed at once.
	readAhead = 8
)

//go:embed page.html page.css all:script/dist
var assets embed.FS

// A Document is one exported page or file.
type Document struct {
	URL, Type string
	Content   []byte // UTF-8 for HTML; it must not change until Close
	Kind      string // a "listing" or "tool" ranks low, as a file does
}

// Options describe the exported site.
type Options struct {
	Title    string // the site's name
	Language string // of the search page, such as "en" or "zh-CN"; empty follows the browser
	Index    Index  // optional; it saves time and changes nothing in what is written
}

// An Index may have read a document already, as a search.Index does.
type Index interface {
	Outline(address, mediaType string, content []byte) (outline.Outline, bool)
}

// A Writer makes the same files from the same documents in the same order. It is for one goroutine.
type Writer struct {
	create  func(name string, content []byte) error
	options Options
	err     error

	reading  []chan entry
	seen     map[uint64]bool
	manifest manifest
	texts    [][2]string // path and outline
	textSize int
	volume   volume
	packing  chan []shard // of the volume before this one
}

// A shard is a piece of a volume, ready to be written.
type shard struct {
	first, name string
	script      []byte
}

type entry struct {
	path     string
	outline  outline.Outline
	terms    outline.Terms
	ranksLow bool
}

// A manifest is what the page loads first. script/shards.ts declares the same.
type manifest struct {
	Lengths    []int      `json:"lengths"`    // of each page in words; negative for a file, listing or tool
	TextStarts []int      `json:"textStarts"` // the first page of each shard of text
	Volumes    [][]string `json:"volumes"`    // the first term of each shard of each volume
	Simplified string     `json:"simplified"`
}

// NewWriter starts an index whose files are given to create, named with forward slashes from the export's root.
func NewWriter(create func(name string, content []byte) error, options Options) *Writer {
	return &Writer{
		create: create, options: options, seen: map[uint64]bool{},
		manifest: manifest{Lengths: []int{}, TextStarts: []int{}, Volumes: [][]string{}, Simplified: words.SimplifiedPairs()},
	}
}

// Add indexes a document, unless it has no text to read or is a copy of an earlier one.
// Its path is from the export's root, with forward slashes, and not escaped.
func (w *Writer) Add(path string, document Document) error {
	if w.err != nil || !outline.Readable(document.Type) {
		return w.err
	}
	done := make(chan entry, 1)
	go func() {
		o := w.outlineOf(document)
		done <- entry{path, o, o.Terms(), o.IsFile || document.Kind == layout.KindListing || document.Kind == layout.KindTool}
	}()
	w.reading = append(w.reading, done)
	w.takeUntil(readAhead - 1)
	return w.err
}

func (w *Writer) outlineOf(d Document) outline.Outline {
	if w.options.Index != nil {
		if known, ok := w.options.Index.Outline(d.URL, d.Type, d.Content); ok {
			return known
		}
	}
	return outline.Of(outline.Source{Content: d.Content, Type: d.Type, Address: d.URL})
}

func (w *Writer) takeUntil(left int) {
	for ; len(w.reading) > left; w.reading = w.reading[1:] {
		w.take(<-w.reading[0])
	}
}

func (w *Writer) take(e entry) {
	digest := e.outline.Digest("")
	if w.seen[digest] {
		return
	}
	w.seen[digest] = true
	page, length := len(w.manifest.Lengths), e.terms.Length+1
	if e.ranksLow {
		length = -length
	}
	w.manifest.Lengths = append(w.manifest.Lengths, length)
	w.texts, w.textSize = append(w.texts, [2]string{e.path, string(e.outline.Text)}), w.textSize+len(e.outline.Text)
	if w.textSize >= textShardSize {
		w.writeTexts()
	}
	if w.volume.add(page, e.terms, words.StemmerFor(e.outline.Language)); w.volume.size >= volumeSize {
		w.packVolume()
	}
}

// Close writes the rest of the index, and then the page.
func (w *Writer) Close() error {
	w.takeUntil(0)
	w.writeTexts()
	w.packVolume()
	w.writePacked()
	w.writeShard("index", w.manifest)
	script, err := assets.ReadFile("script/dist/main.js")
	if err != nil {
		return errors.New("this program was built without its search page's script: run `go run ./build scripts` and build again")
	}
	w.write(folder+"page.js", script)
	w.write(PageName, w.page())
	return w.err
}

func (w *Writer) page() []byte {
	page, _ := assets.ReadFile("page.html")
	style, _ := assets.ReadFile("page.css")
	tags := []string{w.options.Language}
	if w.options.Language == "" {
		tags = wording.Tags()
	}
	var noScript strings.Builder
	for _, tag := range tags {
		l := wording.For(tag)
		say := func(key string) string { return html.EscapeString(l.Say(wording.SearchPage, key, nil)) }
		fmt.Fprintf(&noScript, `<p lang="%s" dir="%s">%s <a href="sitekeep-contents.html">%s</a></p>`, l.Locale, l.Direction, say("noScript"), say("contents"))
	}
	first := wording.For(tags[0])
	return []byte(strings.NewReplacer(
		"{title}", html.EscapeString(w.options.Title), "/*style*/", string(style), "{language}", first.Locale, "{direction}", first.Direction,
		"{heading}", html.EscapeString(first.Say(wording.SearchPage, "heading", nil)),
		"{contents}", html.EscapeString(first.Say(wording.SearchPage, "contents", nil)),
		"{noScript}", noScript.String(), "{words}", wording.ForScripts(wording.SearchPage, tags...),
	).Replace(string(page)))
}

func (w *Writer) writeTexts() {
	if len(w.texts) > 0 {
		w.writeShard(fmt.Sprint("text-", len(w.manifest.TextStarts)), w.texts)
		w.manifest.TextStarts = append(w.manifest.TextStarts, len(w.manifest.Lengths)-len(w.texts))
		w.texts, w.textSize = nil, 0
	}
}

// packVolume sorts and encodes the volume while the next one fills.
func (w *Writer) packVolume() {
	w.writePacked()
	full, number, packed := w.volume, len(w.manifest.Volumes), make(chan []shard, 1)
	w.volume, w.packing = volume{}, packed
	go func() {
		var shards []shard
		for first, rows := range full.shards() {
			name := fmt.Sprintf("terms-%d-%d", number, len(shards))
			shards = append(shards, shard{first, name, scriptOf(name, rows)})
		}
		packed <- shards
	}()
}

func (w *Writer) writePacked() {
	if w.packing == nil {
		return
	}
	var firsts []string
	for _, s := range <-w.packing {
		w.write(folder+s.name+".js", s.script)
		firsts = append(firsts, s.first)
	}
	if w.packing = nil; firsts != nil {
		w.manifest.Volumes = append(w.manifest.Volumes, firsts)
	}
}

func (w *Writer) writeShard(name string, data any) { w.write(folder+name+".js", scriptOf(name, data)) }

func scriptOf(name string, data any) []byte {
	// The byte order mark outranks any other encoding that a server may claim for the file.
	script := bytes.NewBufferString("\ufeffsitekeepShard(\"" + name + "\",")
	_ = json.NewEncoder(script).Encode(data) // strings and whole numbers always encode
	script.WriteString(");\n")
	return script.Bytes()
}

func (w *Writer) write(name string, content []byte) {
	if w.err == nil {
		w.err = w.create(name, content)
	}
}
