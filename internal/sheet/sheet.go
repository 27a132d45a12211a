// Package sheet keeps users' text from running as a formula when a CSV file is
// opened in a spreadsheet.
package sheet

import "strings"

// Text puts an apostrophe before text that would start a formula. Text that
// starts with an apostrophe gets one too, so that no two texts come out alike.
func Text(text string) string {
	if strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r'") == 0 {
		return "'" + text
	}
	return text
}

// Original undoes Text.
func Original(field string) string {
	if text, ok := strings.CutPrefix(field, "'"); ok && Text(text) == field {
		return text
	}
	return field
}
