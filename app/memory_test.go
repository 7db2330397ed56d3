package main

import "testing"

func TestTheHeapGrowsByAFixedRoomUntilItIsLarge(t *testing.T) {
	const mebibyte = 1 << 20
	for live, wantRoom := range map[uint64]uint64{4: 40, 20: 40, 200: 40, 256: 40, 1000: 784} {
		room := live * uint64(growthFor(live*mebibyte)) / 100
		if room > wantRoom || room < wantRoom*9/10 {
			t.Errorf("%d MiB may grow by %d, want %d", live, room, wantRoom)
		}
	}
	if got := growthFor(0); got != 1000 {
		t.Errorf("an empty heap may grow by %d%%", got)
	}
}
