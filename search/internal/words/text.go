package words

import "strings"

// Fold folds each word of a text as the index does, and parts them by single spaces.
func Fold(text string) string {
	var folded []byte
	for word := range strings.FieldsSeq(text) {
		folded = append(appendFolded(folded, word), ' ')
	}
	return strings.TrimSuffix(string(folded), " ")
}
