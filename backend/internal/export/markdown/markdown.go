// Package markdown writes a page's content as GitHub's flavour of Markdown.
package markdown

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/marker"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
)

// From converts content whose addresses are final. It changes the tree.
func From(content *html.Node) ([]byte, error) {
	prepare(content)
	c := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(),
		commonmark.NewCommonmarkPlugin(
			commonmark.WithLinkEmptyHrefBehavior(commonmark.LinkBehaviorSkip),
			commonmark.WithLinkEmptyContentBehavior(commonmark.LinkBehaviorSkip),
			commonmark.WithHorizontalRule("---"), commonmark.WithListEndComment(false)),
		strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(
			table.WithNewlineBehavior(table.NewlineBehaviorPreserve), table.WithHeaderPromotion(true),
			table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal)),
	))
	c.Register.RendererFor("blockquote", converter.TagTypeBlock, quote, converter.PriorityEarly)
	text, err := c.ConvertNode(content)
	return append(bytes.TrimSpace(text), '\n'), err
}

// quote marks the lines of code in a quotation too, which the converter's own leaves outside it.
func quote(ctx converter.Context, w converter.Writer, node *html.Node) converter.RenderStatus {
	var content bytes.Buffer
	ctx.RenderChildNodes(ctx, &content, node)
	inCode, afterBlank := string(marker.BytesMarkerCodeBlockNewline), false
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(content.String())) {
		blank := strings.TrimSpace(line) == ""
		if !blank || !afterBlank {
			lines = append(lines, "> "+strings.ReplaceAll(line, inCode, inCode+"> "))
		}
		afterBlank = blank
	}
	_, _ = w.WriteString("\n\n" + strings.Join(lines, "") + "\n\n") // it writes to memory
	return converter.RenderSuccess
}

// FrontMatter writes alternating names and values as YAML, and then tags. It leaves out what is empty.
func FrontMatter(tags []string, pairs ...string) []byte {
	front := []byte("---\n")
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			// YAML knows every escape that Go writes.
			front = fmt.Appendf(front, "%s: %s\n", pair[0], strconv.QuoteToGraphic(pair[1]))
		}
	}
	for i, tag := range tags {
		if i == 0 {
			front = append(front, "tags:\n"...)
		}
		front = fmt.Appendf(front, "  - %s\n", strconv.QuoteToGraphic(tag))
	}
	return append(front, "---\n\n"...)
}

// Text escapes one line.
func Text(text string) string {
	var escaped strings.Builder
	for _, r := range strings.Join(strings.Fields(text), " ") {
		if strings.ContainsRune("\\`*_[]<>&#~|!", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
