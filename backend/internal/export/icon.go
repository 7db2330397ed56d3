package export

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"image"
	"image/color"
	_ "image/gif" // pictures that sites use
	_ "image/jpeg"
	"image/png"

	_ "golang.org/x/image/bmp"
	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp"

	"sitekeep/backend/internal/bind"
	"sitekeep/crawler/markup"
	"sitekeep/crawler/weburl"
)

const (
	iconSide = 48
	// mostPixels keeps a small file from decoding into all the memory there is.
	mostPixels = 30_000_000
)

// iconOf returns the start page's largest icon as a PNG of iconSide, or a plain one in a colour of the site's own.
func iconOf(layout *bind.Layout) []byte {
	icon := image.NewNRGBA(image.Rect(0, 0, iconSide, iconSide))
	if own := ownIcon(layout); own != nil {
		draw.CatmullRom.Scale(icon, icon.Rect, own, own.Bounds(), draw.Src, nil)
	} else {
		sum := sha256.Sum256([]byte(layout.Site.ID))
		tint := image.NewUniform(color.NRGBA{R: 30 + sum[0]/2, G: 30 + sum[1]/2, B: 30 + sum[2]/2, A: 255})
		draw.Draw(icon, icon.Rect, tint, image.Point{}, draw.Src)
		draw.Draw(icon, image.Rect(13, 9, 35, 39), image.White, image.Point{}, draw.Src)
		for y := 15; y < 35; y += 5 {
			draw.Draw(icon, image.Rect(17, y, 31, y+2), tint, image.Point{}, draw.Src)
		}
	}
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, icon) // a buffer never fails
	return encoded.Bytes()
}

func ownIcon(layout *bind.Layout) (largest image.Image) {
	if layout.Start == nil {
		return nil
	}
	stored, _ := layout.Site.Read(&layout.Start.File) // the export itself reports a damaged page
	document, err := markup.Parse(stored, bind.PageType)
	if err != nil {
		return nil
	}
	manifest := layout.Binder(layout.Start).Manifest
	document.Rewrite(weburl.NewBase(layout.Start.URL, ""), func(ref markup.Ref) string {
		if file := manifest(ref.URL); ref.Kind == markup.Icon && file != nil {
			content, _ := layout.Site.Read(file)
			if icon := decodeIcon(content); icon != nil && (largest == nil || icon.Bounds().Dx() > largest.Bounds().Dx()) {
				largest = icon
			}
		}
		return ""
	})
	return largest
}

// decodePicture returns nil for what it can't read.
func decodePicture(content []byte) image.Image {
	config, _, err := image.DecodeConfig(bytes.NewReader(content))
	if pixels := int64(config.Width) * int64(config.Height); err != nil || pixels == 0 || pixels > mostPixels {
		return nil
	}
	picture, _, err := image.Decode(bytes.NewReader(content))
	if err != nil {
		return nil
	}
	return picture
}

// decodeIcon also reads an ICO file's largest picture that is a PNG or in full colour.
func decodeIcon(content []byte) (largest image.Image) {
	const header, record = 6, 16
	if len(content) < header || !bytes.HasPrefix(content, []byte{0, 0, 1, 0}) {
		return decodePicture(content)
	}
	for i := range min(int(binary.LittleEndian.Uint16(content[4:])), (len(content)-header)/record, 32) {
		data := content[min(int64(binary.LittleEndian.Uint32(content[header+i*record+12:])), int64(len(content))):]
		picture := decodePicture(data)
		if picture == nil {
			picture = decodeIconBitmap(data)
		}
		if picture != nil && (largest == nil || picture.Bounds().Dx() > largest.Bounds().Dx()) {
			largest = picture
		}
	}
	return largest
}

func decodeIconBitmap(data []byte) image.Image {
	const header = 40
	if len(data) < header || data[0] != header || binary.LittleEndian.Uint16(data[14:]) != 32 {
		return nil
	}
	side := int(binary.LittleEndian.Uint16(data[4:]))
	if side == 0 || side > 256 || len(data) < header+4*side*side {
		return nil
	}
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		p := data[header+4*i:]
		picture.SetNRGBA(i%side, side-1-i/side, color.NRGBA{R: p[2], G: p[1], B: p[0], A: p[3]})
	}
	return picture
}
