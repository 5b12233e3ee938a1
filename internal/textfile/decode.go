// Package textfile reads text as people save it: in any common encoding, with any
// line ending, as delimited fields or as JSON. Every piece keeps its place, so
// that an error can name it.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// The errors of reading. The packages that read files export them.
var (
	ErrTooLarge   = errors.New("too large")
	ErrUnreadable = errors.New("unreadable")
)

// Read returns a file's text in UTF-8, with \n line endings, plain spaces, quotes
// and dashes, and no invisible characters.
func Read(r io.Reader, maxMegabytes int) (string, error) {
	limit := int64(maxMegabytes) << 20
	tooLarge := fmt.Errorf("%w: the file is over the limit of %d MB", ErrTooLarge, maxMegabytes)
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > limit {
			return "", tooLarge
		}
	}
	// Pieces are joined only once the whole is known to fit.
	var pieces [][]byte
	for size := int64(0); ; {
		piece, err := io.ReadAll(io.LimitReader(r, 1<<20))
		switch size += int64(len(piece)); {
		case err != nil:
			return "", fmt.Errorf("%w: %w", ErrUnreadable, err)
		case size > limit:
			return "", tooLarge
		case len(piece) == 0:
			return decode(bytes.Join(pieces, nil))
		}
		pieces = append(pieces, piece)
	}
}

func decode(data []byte) (string, error) {
	for _, signature := range []string{"PK\x03\x04", "\xd0\xcf\x11\xe0", "%PDF", "\x89PNG", "\x1f\x8b"} {
		if bytes.HasPrefix(data, []byte(signature)) {
			return "", fmt.Errorf("%w: this is a workbook, a picture or an archive; save it as CSV or plain text", ErrUnreadable)
		}
	}
	var text string
	if order, ok := utf16Order(data); ok {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		text = string(utf16.Decode(units))
	} else if utf8.Valid(data) {
		text = string(data)
	} else {
		text = fromWindows1252(data)
	}
	text = strings.TrimRight(text, "\x00\x1a")
	if strings.Contains(text, "\x00") {
		return "", fmt.Errorf("%w: this is not a text file", ErrUnreadable)
	}
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	if strings.Contains(text, "\x1b[") { // pasted from a terminal, with its colours
		text = regexp.MustCompile("\x1b\\[[0-9;]*[mK]").ReplaceAllString(text, "")
	}
	return unfence(strings.Map(plainRune, text)), nil
}

// unfence blanks the lines of a Markdown code fence that holds the whole text.
func unfence(text string) string {
	start := strings.Index(text[:min(len(text), 16)], "```")
	if start < 0 || strings.TrimSpace(text[:start]) != "" {
		return text
	}
	_, body, _ := strings.Cut(text[start:], "\n")
	return text[:start] + "\n" + strings.TrimSuffix(strings.TrimRight(body, " \n"), "```")
}

// utf16Order recognises UTF-16 by its byte order mark, or by the zero bytes that
// it puts beside ASCII.
func utf16Order(data []byte) (binary.ByteOrder, bool) {
	var zeros [2]int
	start := data[:min(len(data), 200)]
	for i, b := range start {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}) || zeros[1] > len(start)/4 && zeros[0] == 0:
		return binary.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}) || zeros[0] > len(start)/4 && zeros[1] == 0:
		return binary.BigEndian, true
	}
	return nil, false
}

// fromWindows1252 keeps what is valid UTF-8, and reads other bytes as Windows does.
func fromWindows1252(data []byte) string {
	upper := []rune("€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ") // 0x80 to 0x9f
	var text strings.Builder
	for len(data) > 0 {
		char, size := utf8.DecodeRune(data)
		if char == utf8.RuneError && size == 1 {
			if char = rune(data[0]); char < 0xa0 {
				char = upper[char-0x80]
			}
		}
		text.WriteRune(char)
		data = data[size:]
	}
	return text.String()
}

func plainRune(char rune) rune {
	switch char {
	case '\ufeff', '\u200b', '\u200c', '\u200d', '\u200e', '\u200f', '\u2060', '\u00ad':
		return -1
	case '\u00a0', '\u2007', '\u2009', '\u202f', '\u3000':
		return ' '
	case '\u2010', '\u2011', '\u2012', '–', '—', '−':
		return '-'
	case '’', '‘':
		return '\''
	case '│', '┃', '║':
		return '|'
	case '\f':
		return ' '
	}
	if '！' <= char && char <= '～' { // full-width ASCII
		return char - '！' + '!'
	}
	return char
}
