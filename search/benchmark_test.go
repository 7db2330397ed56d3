//go:build unix

package search_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/metrics"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"sitekeep/search"
)

var benchmarkPages = flag.Int("pages", 50000, "how many pages BenchmarkLibrary generates")

// A corpus makes pages of about 500 words, drawn by Zipf's law from 200,000 made-up ones.
type corpus struct {
	random *rand.Rand
	zipf   *rand.Zipf
	words  []string
}

func newCorpus() *corpus {
	random := rand.New(rand.NewPCG(1, 2))
	c := &corpus{random: random, words: make([]string, 200000)}
	c.zipf = rand.NewZipf(random, 1.07, 2, uint64(len(c.words)-1))
	for i := range c.words {
		var word []byte
		for range 1 + min(len(fmt.Sprint(i))/2, 2) + random.IntN(2) {
			word = append(word, "ttssnnrrllccdpmbfghvw"[random.IntN(21)], "eeaaiioou"[random.IntN(9)])
		}
		c.words[i] = string(word) + []string{"", "", "n", "t", "s", "ring"}[random.IntN(6)]
	}
	return c
}

func (c *corpus) text(words int) string {
	chosen := make([]string, words)
	for i := range chosen {
		chosen[i] = c.words[c.zipf.Uint64()]
	}
	return strings.Join(chosen, " ")
}

func (c *corpus) page(id int) (d search.Document, textSize int, paragraph string) {
	var body strings.Builder
	for section := range 2 + c.random.IntN(5) {
		heading := c.text(3)
		paragraph = c.text(60 + c.random.IntN(120))
		fmt.Fprintf(&body, "<h2 id=s%d>%s</h2><p>%s.</p>", section, heading, paragraph)
		textSize += len(heading) + len(paragraph)
	}
	d = page(fmt.Sprint(id), c.text(4), `<nav><a href="/">Home</a></nav><main>`+body.String()+"</main><footer>Made up</footer>")
	d.ID = int64(id)
	return d, textSize, paragraph
}

// fill indexes the pages, and returns some of their paragraphs and the size of their text.
func (c *corpus) fill(b *testing.B, dir string) (samples [][]string, text int) {
	index := open(b, dir)
	defer index.Close()
	var batch []search.Document
	for id := 1; id <= *benchmarkPages; id++ {
		d, size, paragraph := c.page(id)
		if batch, text = append(batch, inLanguage("en", d)), text+size; id%250 == 0 || id == *benchmarkPages {
			apply(b, index, int64(id), batch...)
			batch, samples = nil, append(samples, strings.Fields(paragraph))
		}
	}
	return samples, text
}

// BenchmarkLibrary indexes a large site once, and then asks each kind of query of it.
func BenchmarkLibrary(b *testing.B) {
	c, dir := newCorpus(), b.TempDir()
	start := time.Now()
	samples, text := c.fill(b, dir)
	took, memory := time.Since(start), []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(memory)
	b.Run("opening", func(b *testing.B) {
		for b.Loop() {
			cold := open(b, dir)
			ask(b, cold, search.Query{Text: samples[0][0]})
			_ = cold.Close()
		}
		b.ReportMetric(took.Seconds(), "indexing-s")
		b.ReportMetric(float64(memory[0].Value.Uint64())/(1<<20), "indexing-MiB")
		b.ReportMetric(float64(text)/(1<<20), "text-MiB")
		b.ReportMetric(float64(sizeOf(dir))/float64(text), "index/text")
	})
	index := open(b, dir)
	for _, kind := range []struct {
		name string
		text func(words []string) string
	}{
		{"words", func(w []string) string { return strings.Join(w[:1+c.random.IntN(3)], " ") }},
		{"typing", func(w []string) string { return strings.Join(w, " ")[:1+c.random.IntN(18)] }},
		{"phrase", func(w []string) string { return `"` + strings.Join(w[:2+c.random.IntN(4)], " ") + `"` }},
		{"typo", func(w []string) string { return w[0] + " " + w[1][:2] + "x" + w[1][2:] + " " }},
	} {
		b.Run(kind.name, func(b *testing.B) {
			var times, costs []time.Duration
			for b.Loop() {
				words := samples[c.random.IntN(len(samples))][c.random.IntN(40):]
				q, start := search.Query{Text: kind.text(words), Typing: kind.name == "typing"}, time.Now()
				spent := cpuTime()
				ask(b, index, q)
				times, costs = append(times, time.Since(start)), append(costs, cpuTime()-spent)
			}
			b.ReportMetric(p95(times), "p95-ms")
			b.ReportMetric(p95(costs), "p95-cpu-ms")
		})
	}
}

func p95(times []time.Duration) (milliseconds float64) {
	slices.Sort(times)
	return times[len(times)*95/100].Seconds() * 1000
}

// cpuTime is that of all threads. Unlike the clock, it says something on a busy computer.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func sizeOf(dir string) (size int64) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			size += info.Size()
		}
	}
	return size
}
