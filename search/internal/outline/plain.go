package outline

import (
	"mime"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"
)

// decodeText reads a plain-text file, which is stored in the encoding that it came in.
func decodeText(content []byte, mediaType string) string {
	_, parameters, _ := mime.ParseMediaType(mediaType)
	label := parameters["charset"]
	switch start := string(content[:min(len(content), 2)]); {
	case start == "\xff\xfe":
		label = "utf-16le"
	case start == "\xfe\xff":
		label = "utf-16be"
	case utf8.Valid(content[:max(len(content)-utf8.UTFMax, 0)]) && (utf8.Valid(content) || len(content) == longestText):
		return string(content)
	case label == "":
		label = "windows-1252"
		if guess, err := chardet.NewTextDetector().DetectBest(content[:min(len(content), 16<<10)]); err == nil {
			label = strings.Replace(guess.Charset, "GB-", "GB", 1)
		}
	}
	if encoding, _ := charset.Lookup(label); encoding != nil {
		if decoded, err := encoding.NewDecoder().Bytes(content); err == nil {
			return string(decoded)
		}
	}
	return string(content)
}
