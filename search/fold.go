package search

import "sitekeep/search/internal/words"

// Fold drops what a search ignores: case, accents, width and Traditional forms. It is for matching text that is not indexed.
func Fold(text string) string { return words.Fold(text) }
