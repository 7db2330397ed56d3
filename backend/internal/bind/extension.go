package bind

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// On disk an extension is a file's only type, so it decides both whether the file opens and whether it could run.

// typeExtensions lists a media type's extensions, the usual one first. The system's table isn't used,
// so that names are the same on every computer.
func typeExtensions(mediaType string) (extensions string, known bool) {
	switch mediaType {
	case PageType:
		return ".html .htm", true
	case StyleType:
		return ".css", true
	case DrawingType:
		return ".svg", true
	case "image/jpeg":
		return ".jpg .jpeg .jfif", true
	case "image/png", "image/apng":
		return ".png .apng", true
	case "image/x-icon", "image/vnd.microsoft.icon":
		return ".ico .cur", true
	case "image/tiff":
		return ".tif .tiff", true
	case "image/gif", "image/webp", "image/avif", "image/bmp", "image/jxl", "font/woff", "font/woff2", "font/ttf", "font/otf",
		"application/pdf", "application/rtf", "video/webm", "audio/webm", "audio/flac", "audio/aac", "audio/wav", "text/csv", "text/vtt":
		return "." + mediaType[strings.IndexByte(mediaType, '/')+1:], true
	case "video/mp4":
		return ".mp4 .m4v .m4a .mov", true
	case "audio/mp4", "audio/x-m4a":
		return ".m4a .m4b .mp4", true
	case "audio/mpeg", "audio/mp3":
		return ".mp3", true
	case "audio/ogg", "video/ogg", "application/ogg":
		return ".ogg .oga .ogv .opus", true
	case "video/quicktime":
		return ".mov", true
	case "text/calendar":
		return ".ics", true
	case "application/epub+zip":
		return ".epub", true
	case "application/msword":
		return ".doc .dot .docx .rtf", true
	case "application/vnd.ms-excel":
		return ".xls .xlsx .csv", true
	case "application/vnd.ms-powerpoint":
		return ".ppt .pps .pptx", true
	case "application/vnd.openxmlformats-officedocument.wordprocessingml.document":
		return ".docx", true
	case "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet":
		return ".xlsx", true
	case "application/vnd.openxmlformats-officedocument.presentationml.presentation":
		return ".pptx", true
	case "application/vnd.oasis.opendocument.text":
		return ".odt", true
	case "application/vnd.oasis.opendocument.spreadsheet":
		return ".ods", true
	case "application/vnd.oasis.opendocument.presentation":
		return ".odp", true
	}
	return "", false
}

// IsKnownType reports whether a type is one of those that pages show and people open.
func IsKnownType(mediaType string) bool {
	_, known := typeExtensions(mediaType)
	return known
}

// fallbackExtension is for types that many formats share, whose files are better known by their own extension.
func fallbackExtension(mediaType string) string {
	switch {
	case mediaType == "application/zip" || mediaType == "application/x-zip-compressed":
		return ".zip"
	case mediaType == "application/gzip" || mediaType == "application/x-gzip":
		return ".gz"
	case mediaType == "application/x-tar":
		return ".tar"
	case mediaType == "text/markdown":
		return ".md"
	case strings.HasSuffix(mediaType, "json"):
		return ".json"
	case strings.HasSuffix(mediaType, "xml"):
		return ".xml"
	case strings.HasPrefix(mediaType, "text/"):
		return ".txt"
	}
	return ".bin"
}

func isOneOf(list, extension string) bool { return slices.Contains(strings.Fields(list), extension) }

const (
	serverExtensions = ".php .php3 .php5 .phtml .asp .aspx .ashx .axd .jsp .jspx .do .action .cgi .cfm .shtml .xhtml .svgz"
	// A browser or a file manager acts on these, whatever is in them.
	activeExtensions = ".html .htm .shtm .ehtml .xht .xhtm .svg .mht .mhtml .eml .hta .htc .webarchive .wbn .xsl .xslt .xbl .xul " +
		".mml .lnk .url .scf .inf .desktop .webloc"
	// No browser reads these as markup, whatever is in them.
	passiveExtensions = ".txt .md .rst .json .csv .pdf .zip .gz .tar .png .jpg .jpeg .gif .webp .ico .woff .woff2 .ttf .otf .eot " +
		".mp3 .mp4 .webm .gpx .kml"
)

// extension chooses a file's extension, and says whether the one that it has stays as part of its name.
// A file that could run from disk keeps its bytes and gains ".txt".
func (s *Site) extension(file *File, own string) (stemKeepsOwn bool, chosen string) {
	if extensions, known := typeExtensions(file.Type); known {
		if isOneOf(extensions, own) {
			return false, own
		}
		usual, _, _ := strings.Cut(extensions, " ")
		return !isOneOf(serverExtensions, own), usual
	}
	if chosen = own; strings.Trim(own, ".0123456789") == "" || isOneOf(serverExtensions, own) {
		stemKeepsOwn, chosen = !isOneOf(serverExtensions, own), fallbackExtension(file.Type)
	}
	if isOneOf(activeExtensions, chosen) || chosen == ".ini" || !isOneOf(passiveExtensions, chosen) && s.mayRun(file) {
		return stemKeepsOwn, chosen + ".txt"
	}
	return stemKeepsOwn, chosen
}

// mayRun reports whether a browser might take the content for a page. Plain XML data is told apart.
func (s *Site) mayRun(file *File) bool {
	content, err := s.Reader(file)
	if err != nil {
		return true
	}
	defer content.Close()
	head, _ := io.ReadAll(io.LimitReader(content, 1024))
	start := bytes.TrimLeft(head, " \t\r\n\f\x00\ufeff\xfe\xff")
	if len(start) > 0 && start[0] != '<' || len(start) == 0 && (len(head) < 1024 || head[0] == 0) {
		return false
	}
	return !bytes.HasPrefix(start, []byte("<?xml")) || !isPlainXML(io.MultiReader(bytes.NewReader(head), content))
}

func isPlainXML(content io.Reader) bool {
	decoder := xml.NewDecoder(content)
	for {
		token, err := decoder.Token()
		if err != nil {
			return errors.Is(err, io.EOF)
		}
		switch token := token.(type) {
		case xml.Directive:
			return false
		case xml.ProcInst:
			if token.Target != "xml" {
				return false
			}
		case xml.StartElement:
			switch token.Name.Space {
			case "http://www.w3.org/1999/xhtml", "http://www.w3.org/2000/svg", "http://www.w3.org/1998/Math/MathML":
				return false
			}
		}
	}
}
