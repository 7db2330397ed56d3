package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	garbageRoom = 40 << 20
	// Past largeHeap the room grows too, which keeps the collector's work in proportion.
	largeHeap = 256 << 20
)

// paceCollector lets garbage fill a fixed room between collections. Go's own rule, to let the heap double,
// collects after every few pages of a small site, and doubles the memory that a large one takes.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthFor(live[0].Value.Uint64()))
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{}) // after the next collection
}

func growthFor(live uint64) int {
	const leastHeap = 4 << 20 // the runtime scales its own least heap by the same percentage
	room := garbageRoom + max(live, largeHeap) - largeHeap
	return int(100 * room / max(live, leastHeap))
}
