package cli

import (
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+:,./=-]*$`)

// shellLine writes a command so that a POSIX shell reads the same words.
func shellLine(program string, args []string) string {
	words := append([]string{program}, args...)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
