package portable

// A Document is one exported page or file.
type Document struct {
	URL, Type string
	Content   []byte
}

// Options describe the exported site.
type Options struct {
	Title    string // the site's name
	Language string // "en" or "zh-CN"; empty follows the browser
}
type Writer struct{}

func NewWriter(create func(name string, content []byte) error, options Options) *Writer {
	return &Writer{}
}

// Add indexes a document; path is its file under the export's root, with forward slashes and not escaped.
func (w *Writer) Add(path string, document Document) error { return nil }
func (w *Writer) Close() error                             { return nil }
