package markup

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"
)

func encode(t *testing.T, text, encoding string) []byte {
	t.Helper()
	charset, err := htmlindex.Get(encoding)
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := charset.NewEncoder().Bytes([]byte(text))
	if err != nil {
		t.Fatal(encoding, err)
	}
	return encoded
}

func TestDeclaredEncodings(t *testing.T) {
	padding := strings.Repeat("x", 3000)
	for _, c := range []struct{ body, contentType, want string }{
		{"\xfe\xff\x00<", "text/html; charset=koi8-r", "utf-16be"},
		{"<meta charset=big5>", `text/html;CHARSET="EUC-JP"`, "euc-jp"},
		{"<meta charset=big5>", "text/html; charset=nonsense", "big5"},
		{"<meta charset=nonsense><meta http-equiv=Content-Type content='a; charset = sjis'>", "", "shift_jis"},
		{"<meta content='a; charset=big5'>", "", "windows-1252"},
		{"<meta charset=utf-16>", "", "utf-8"},
		{"<script>'<meta charset=big5>" + padding + "'</script><meta charset=latin2>", "", "iso-8859-2"},
		{"<p>" + padding + "<meta charset=big5>", "", "windows-1252"},
		{`<?xml version="1.0" encoding="KOI8-R"?>`, "text/html", "koi8-r"},
		{"<html><meta charset='big5'/>", "application/xhtml+xml", "utf-8"},
		{"<p>naïve", "text/html", "utf-8"},
	} {
		if _, got := Decode([]byte(c.body), c.contentType, pageAddress); got != c.want {
			t.Errorf("%.60q as %q: got %s, want %s", c.body, c.contentType, got, c.want)
		}
	}
}

func TestUndeclaredEncodingsAreGuessed(t *testing.T) {
	for text, encodings := range map[string]string{
		"Die Fähre über den Fluß fährt täglich.": "windows-1252",
		"A reunião começa às três, na praça.":    "windows-1252",
		"It’s £5 – “cheap”, she said.":           "windows-1252",
		"Café":                                   "windows-1252",
		"Biblioteka jest zamknięta w poniedziałki, a we wtorki otwiera się o dziewiątej rano dla wszystkich czytelników.": "iso-8859-2",
		"Příliš žluťoučký kůň se pásl na břehu řeky před městem.":                                                         "windows-1250",
		"Kütüphane pazartesi günleri kapalıdır, çarşamba sabahı yeniden açılır ve öğrenciler için ücretsizdir.":           "windows-1254",
		"Библиотека закрыта по понедельникам.":                                                                            "windows-1251 koi8-r",
		"Η βιβλιοθήκη είναι κλειστή τις Δευτέρες και ανοίγει την Τρίτη το πρωί.":                                          "windows-1253",
		"הספרייה סגורה בימי שני ונפתחת שוב ביום שלישי בבוקר.":                                                             "windows-1255",
		"المكتبة مغلقة يوم الاثنين وتفتح في صباح اليوم التالي.":                                                           "windows-1256",
		"我们的图书馆每周一闭馆，请大家在其他时间来。":                                                                                          "gbk",
		"圖書館每週一閉館，請大家注意時間。":                                                                                               "big5",
		"図書館は月曜日が休みです。":                                                                                                   "shift_jis euc-jp iso-2022-jp",
		"도서관은 월요일에 쉽니다.":                                                                                                  "euc-kr",
	} {
		for encoding := range strings.FieldsSeq(encodings) {
			page := "<html><title>Notice</title><script>" + strings.Repeat("count(the, words);\n", 900) + "</script><p>" + text + "</p>"
			if got, guessed := Decode(encode(t, page, encoding), "text/html", pageAddress); string(got) != page {
				t.Errorf("%s in %s was read as %s", text, encoding, guessed)
			}
		}
	}
}

func TestStyleSheetEncodings(t *testing.T) {
	const sheet = `a::after{content:"Цена"}`
	legacy := string(encode(t, sheet, "koi8-r"))
	for _, c := range [][3]string{
		{legacy, "text/css; charset=koi8-r", "gbk"},
		{`@charset "koi8-r";` + legacy, "text/css", "gbk"},
		{legacy, "text/css", "koi8-r"},
		{sheet, "text/css", "koi8-r"},
		{byteOrderMark + sheet, "text/css; charset=gbk", ""},
	} {
		if got := RewriteCSS(DecodeCSS([]byte(c[0]), c[1], c[2]), pageBase(), keep); string(got) != sheet {
			t.Errorf("%q gave %s", c, got)
		}
	}
}
