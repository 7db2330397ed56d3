package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"sitekeep/crawler"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
	"sitekeep/search/extract"
)

// largestTextSource is the size of the largest file that a crawl saves by default.
const largestTextSource = 50 << 20

type pageText struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

// A textSource is the bytes of a file or of a reply.
type textSource struct {
	content              []byte
	contentType, address string
}

func textCommand(e *env) *cobra.Command {
	mode := extract.Main
	command := &cobra.Command{
		Use:   "text FILE_OR_URL",
		Short: "Print the text of a page, a PDF or a text file",
		Long:  "Print the text of a page, a PDF or a text file.\nA page is read as its server sends it: its scripts are not run.",
		Args:  exactly("FILE_OR_URL"),
		RunE: func(cmd *cobra.Command, args []string) error {
			source, err := readTextSource(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			result, err := source.text(mode)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			return e.print(result, func() { e.say("%s", result.Text) })
		},
	}
	command.Flags().Var(oneOf(&mode, string(extract.Main), string(extract.All)), "mode", "the page's own text, or all that shows, menus too")
	return command
}

func readTextSource(ctx context.Context, typed string) (source textSource, err error) {
	if _, err := os.Stat(typed); err != nil && looksLikeAddress(typed) {
		c := crawler.New(crawler.Config{Version: version})
		defer c.Close()
		err = weburl.AtTyped(typed, func(address string) (err error) {
			source.content, source.contentType, source.address, err = c.FetchPage(ctx, address)
			return err
		})
		return source, err
	}
	source.content, err = readBeginning(typed, largestTextSource+1)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return source, fmt.Errorf("there is no file named %s; for a web page, give its whole address", typed)
	case err != nil:
		return source, fmt.Errorf("the file can't be read: %w", err)
	case len(source.content) > largestTextSource:
		return source, fmt.Errorf("%s is larger than %d MB, the most that can be read", typed, largestTextSource>>20)
	}
	switch strings.ToLower(filepath.Ext(typed)) {
	case ".txt", ".md", ".csv":
		source.contentType = "text/plain"
	case ".html", ".htm", ".xhtml":
		source.contentType = "text/html"
	}
	return source, nil
}

// looksLikeAddress keeps a mistyped file name, such as notes.html, from being looked up as a host.
func looksLikeAddress(typed string) bool {
	if strings.Contains(typed, "://") {
		return true
	}
	host, _, _ := strings.Cut(typed, "/")
	switch strings.ToLower(filepath.Ext(host)) {
	case ".html", ".htm", ".xhtml", ".pdf", ".txt", ".md", ".csv":
		return false
	}
	return !strings.HasPrefix(host, ".") && !strings.Contains(host, `\`) && (strings.ContainsAny(host, ".:。．") || host == "localhost")
}

func (s textSource) text(mode extract.Mode) (pageText, error) {
	if bytes.HasPrefix(s.content, []byte("%PDF-")) {
		text := extract.PDF(s.content)
		if text == "" {
			return pageText{}, errors.New("this PDF has no text that can be read; it may be scanned, locked or damaged")
		}
		return pageText{Text: text}, nil
	}
	if sniffed := http.DetectContentType(s.content); !strings.HasPrefix(sniffed, "text/") && !strings.Contains(s.contentType, "html") {
		return pageText{}, fmt.Errorf("this is %s, not a page, a PDF or text", sniffed)
	}
	decoded, _ := markup.Decode(s.content, s.contentType, s.address)
	if kind, _, _ := mime.ParseMediaType(s.contentType); kind != "" && !strings.Contains(kind, "html") {
		return pageText{Text: strings.TrimSpace(strings.ReplaceAll(string(decoded), "\r\n", "\n"))}, nil
	}
	page := extract.Parse(decoded, s.address)
	return pageText{Title: page.Title, Text: page.Text(mode)}, nil
}
