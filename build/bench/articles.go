//go:build linux

package main

import (
	"fmt"
	"strings"
)

const topics = 12

// An article is generated text for a platform to publish.
type article struct {
	Name, Title, Topic, Body string
	Comments                 []string
}

// A syntax is how a platform's authors write each thing, as formats.
type syntax struct {
	heading, paragraph, code string
	link                     string // of a name and a title
	// widget takes two texts, and is something that the platform's scripts act on.
	widget string
}

// writeArticles gives one in 25 a widget, so that some pages of a template need the browser and most don't.
func writeArticles(count int, s syntax) []article {
	words := newVocabulary()
	articles := make([]article, count)
	for n := range articles {
		articles[n] = article{Name: fmt.Sprintf("%s-%d", words[300+n], n), Title: words.author(n).phrase(2, 5), Topic: words[200+n%topics]}
	}
	for n := range articles {
		a := words.author(n)
		var body strings.Builder
		for range a.around(3) {
			fmt.Fprintf(&body, s.heading, a.phrase(1, 4))
			for range a.around(2) {
				other := articles[a.IntN(count)]
				fmt.Fprintf(&body, s.paragraph, a.sentence()+a.sentence()+fmt.Sprintf(s.link, other.Name, other.Title))
			}
		}
		if n%5 == 2 {
			fmt.Fprintf(&body, s.code, a.word()+" = "+a.word()+"(1)")
		}
		if n%25 == 7 {
			fmt.Fprintf(&body, s.widget, a.sentence(), a.sentence())
		}
		fmt.Fprintf(&body, s.paragraph, lastWord(n))
		articles[n].Body = body.String()
		for range n % 3 {
			articles[n].Comments = append(articles[n].Comments, a.sentence())
		}
	}
	return articles
}
