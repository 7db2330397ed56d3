package main

import (
	"bytes"
	encoding "encoding/binary"
	"image"
	"image/png"
	"os"

	"golang.org/x/image/draw"
)

func (p *project) readIcon() (image.Image, error) {
	content, err := os.ReadFile(p.path("build/appicon.png"))
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(content))
}

func iconPNG(icon image.Image, side int) ([]byte, error) {
	scaled := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.CatmullRom.Scale(scaled, scaled.Rect, icon, icon.Bounds(), draw.Src, nil)
	var content bytes.Buffer
	err := png.Encode(&content, scaled)
	return content.Bytes(), err
}

// iconICNS is macOS's icon file: PNGs, each after a code for its size and a length that counts this header.
func iconICNS(icon image.Image) ([]byte, error) {
	block := func(code string, content []byte) []byte {
		return append(encoding.BigEndian.AppendUint32([]byte(code), uint32(len(content)+8)), content...)
	}
	var blocks []byte
	for _, kind := range []struct {
		code string
		side int
	}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic13", 256}, {"ic09", 512}, {"ic14", 512}, {"ic10", 1024}} {
		content, err := iconPNG(icon, kind.side)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, block(kind.code, content)...)
	}
	return block("icns", blocks), nil
}
