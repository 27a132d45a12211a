// Package look has the styles that all pages share.
package webpage

import "embed"

// Styles follow the system's light or dark scheme.
//
//go:embed page.css
var Styles string

// PageFiles returns the files in a page's folder "static" by name, and the styles as look.css.
func PageFiles(page embed.FS) map[string][]byte {
	files := map[string][]byte{"look.css": []byte(Styles)}
	entries, _ := page.ReadDir("static") // they are compiled in
	for _, entry := range entries {
		files[entry.Name()], _ = page.ReadFile("static/" + entry.Name())
	}
	return files
}
