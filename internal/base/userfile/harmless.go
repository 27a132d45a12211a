package userfile

import (
	"strings"
	"unicode"
)

// Printable puts a space for each character that would steer a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if SteersTerminal(r) {
			return ' '
		}
		return r
	}, text)
}

// SteersTerminal reports whether a character moves the cursor or turns text round.
func SteersTerminal(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// ForSpreadsheet puts an apostrophe before a CSV field that would run as a formula. Text that
// starts with an apostrophe gets one too, so that no two texts come out alike.
func ForSpreadsheet(text string) string {
	if strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r'") == 0 {
		return "'" + text
	}
	return text
}

// FromSpreadsheet undoes ForSpreadsheet.
func FromSpreadsheet(field string) string {
	if text, ok := strings.CutPrefix(field, "'"); ok && ForSpreadsheet(text) == field {
		return text
	}
	return field
}
