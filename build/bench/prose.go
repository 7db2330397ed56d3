//go:build linux

package main

import (
	"math"
	"math/rand/v2"
	"strings"
)

// A vocabulary lists words from the commonest to the rarest. It is large enough that, as on a real site,
// new words keep coming for as long as pages do, and an index keeps growing.
type vocabulary []string

func newVocabulary() vocabulary {
	words := strings.Fields(`the of and to a in is that for it with as on be by are this or from at not an can which you have
		will when if each all more one but has its also into than other use may used new only first any these after between`)
	onsets := strings.Fields("b br c ch cl d dr f fl g gr h j k l m n p pl pr qu r s sh sp st t th tr v w")
	vowels := strings.Fields("a e i o u a e i o ea ou ai io")
	endings := strings.Split(",,,s,s,ed,ing,er,ly,tion,ment,n,t,l,r,nd,st", ",")
	random := rand.New(rand.NewPCG(1, 1))
	for len(words) < 400_000 {
		word := ""
		for range 1 + random.IntN(2) + min(len(words)/5000, 1) { // common words are short
			word += pick(random, onsets) + pick(random, vowels)
		}
		words = append(words, word+pick(random, endings))
	}
	return words
}

func pick(random *rand.Rand, from []string) string { return from[random.IntN(len(from))] }

// An author writes the same text for the same seed. Words follow Zipf's law, and each author has pet words.
type author struct {
	*rand.Rand
	vocabulary vocabulary
	ranks      *rand.Zipf
	topic      []string
	chinese    bool
}

func (v vocabulary) author(seed int) *author {
	random := rand.New(rand.NewPCG(uint64(seed), 2))
	a := &author{Rand: random, vocabulary: v, ranks: rand.NewZipf(random, 1.15, 2.7, uint64(len(v)-1)), chinese: seed%20 == 19}
	for range 8 {
		a.topic = append(a.topic, v[100+random.IntN(20_000)])
	}
	return a
}

func (a *author) word() string {
	if a.IntN(12) == 0 {
		return pick(a.Rand, a.topic)
	}
	rank := a.ranks.Uint64()
	if a.chinese {
		const firstIdeograph, inUse = 0x4e00, 3500
		return string([]rune{rune(firstIdeograph + rank*7%inUse), rune(firstIdeograph + rank/3%inUse)})
	}
	return a.vocabulary[rank]
}

func (a *author) phrase(least, most int) string {
	words := make([]string, least+a.IntN(most-least+1))
	for i := range words {
		words[i] = a.word()
	}
	if a.chinese {
		return strings.Join(words, "")
	}
	return strings.ToUpper(words[0][:1]) + strings.Join(words, " ")[1:]
}

func (a *author) sentence() string {
	if a.chinese {
		return a.phrase(5, 18) + "。"
	}
	return a.phrase(6, 24) + ". "
}

// around draws from a log-normal spread, so that most are near the median and a few are many times it.
func (a *author) around(median float64) int { return 1 + int(median*math.Exp(0.7*a.NormFloat64())) }
