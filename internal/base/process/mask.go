package process

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
)

// MaskedSecret stands in published text for a secret.
const MaskedSecret = "***"

// maskedFolders stands for those of an absolute path.
const maskedFolders = "…/"

// Mask returns a command, a solver or a label as it may be published.
//
// The value of a variable, option or setting that is named like a key, token or password
// becomes ***, as does a password in a URL. An absolute path keeps only its last name, as
// in …/bot.py, unless it is that of a system's program. All else stays as it was typed,
// so text with nothing to hide comes back unchanged.
func Mask(text string) string {
	if noCommand.MatchString(text) && !strings.Contains(text, "exec:") {
		return MaskValue("", text)
	}
	return maskWords(text)
}

// MaskValue is [Mask] for one value, which may hold spaces: a path, or the setting of that name.
func MaskValue(name, value string) string {
	value = maskSecrets(name, value)
	if words := strings.Fields(value); len(words) > 1 && slices.ContainsFunc(words[1:], isArgument) {
		return maskWords(value) // it is a command after all, as for ssh
	}
	return maskPaths(value)
}

// Relative makes the absolute paths within a folder start from it, which leaves less to mask.
// It does not if that would keep the name of the home folder. An empty dir is the current one.
func Relative(text, dir string) string {
	const separator = string(filepath.Separator)
	dir, err := filepath.Abs(dir)
	home, _ := os.UserHomeDir()
	if err != nil || dir == filepath.Dir(dir) || strings.HasPrefix(home, dir+separator) {
		return text
	}
	return strings.ReplaceAll(text, dir+separator, "./")
}

// IsMasked reports whether a command or a setting has lost something to [Mask], and so must not be run.
func IsMasked(text string) bool { return maskMark.MatchString(text) }

var (
	maskMark = regexp.MustCompile(`(^|[\s=:/'"])\*\*\*($|[\s@,;&'")])|` + maskedFolders)
	// noCommand matches the start of java:…, file:… and a strategy with settings.
	noCommand = regexp.MustCompile(`^(java:|file:|[^\s:]+:[\w-]+=)`)
	// rawWord matches a word with its quotes. One that is never closed is a character like any other.
	rawWord = regexp.MustCompile(`(?s)(\\.|'[^']*'|"(\\.|[^"\\])*"|\S)+`)
	// A word is a command of its own after a shell's -c, or if it is a quoted bot.
	scriptOption = regexp.MustCompile(`^-[a-z]*c$`)
	quotedBot    = regexp.MustCompile(`^['"](?:([^:='"]*)=[^:'"]*?)?exec:`)
)

// isArgument reports whether a word that follows a space is hardly the rest of a file's name.
func isArgument(word string) bool {
	return len(word) > 1 && word[0] == '-' || strings.Contains(word, "=") || absolutePath.MatchString(word)
}

// isQuotedBot reports whether a word is a bot's command, rather than a secret that looks like one.
func isQuotedBot(option, raw string) bool {
	match := quotedBot.FindStringSubmatch(raw)
	return match != nil && !isSecret(option, raw) && !isSecret(match[1], raw)
}

func maskWords(command string) string {
	previous := ""
	return rawWord.ReplaceAllStringFunc(command, func(raw string) string {
		word, option := unquote(raw), ""
		if strings.HasPrefix(previous, "-") && !strings.Contains(previous, "=") && !strings.HasPrefix(word, "--") {
			option = previous
		}
		previous = word
		switch {
		case word == raw:
			return maskPaths(maskSecrets(option, word))
		case scriptOption.MatchString(option) || isQuotedBot(option, raw):
			return requote(raw, word, maskWords(word))
		}
		return requote(raw, word, MaskValue(option, word))
	})
}

// unquote leaves a word without quotes or spaces alone, since its backslashes may be those of Windows.
func unquote(raw string) string {
	words, err := shellquote.Split(raw)
	if err != nil || len(words) != 1 || !strings.ContainsAny(raw, `'" `) {
		return raw
	}
	if strings.HasPrefix(raw, "{") { // JSON, whose quotes are its own
		return raw
	}
	return words[0]
}

// requote returns the masked word, in the quotes that it had if that is easy.
func requote(raw, word, masked string) string {
	switch {
	case masked == word:
		return raw
	case strings.Count(raw, word) == 1:
		return strings.Replace(raw, word, masked, 1)
	}
	return JoinCommand(masked)
}

const secretEnding = `(key|token|secret|password|passwd|passphrase)\d*`

var (
	// Each of these matches a name with what follows it, and then its value.
	assignments = []*regexp.Regexp{
		regexp.MustCompile(`(?s)^([\w.-]+(?:=|: ))(.+)`),           // NAME=VALUE, --name=VALUE or a header
		regexp.MustCompile(`([\w.-]+['"]?\s*[=:]\s*['"])([^'"]+)`), // in JSON or code
		regexp.MustCompile(`[:,;?&(]([\w.-]+=)([^,;&'"]+)`),        // in a list of settings, or a URL's query
	}
	urlPassword = regexp.MustCompile(`(://(?:[^\s/:@]*:)?)([^\s/]+)@`)

	nameWord = regexp.MustCompile(`[A-Z]+[a-z\d]*|[a-z\d]+`)
	// These three match the words of a name, in lower case and with spaces between them.
	secretName = regexp.MustCompile(secretEnding + `$`)
	vagueName  = regexp.MustCompile(secretEnding + `\b|\b(keys|pass|pwd|auth|authorization|credentials?)\b`)
	plainName  = regexp.MustCompile(`^(no .*|sort key|(one|two|single|double|multi|first|second) pass)$|\b(mon|don|tur)key\b`)
	// noSecret matches a switch's value, a small number, a bot's {key}, a shell's $VARIABLE
	// and a mask, each with any brackets that keep two labels apart.
	noSecret = regexp.MustCompile(`^(|true|false|-?\d{1,3}(\.\d+)?(e-\d+)?|\{\pL[\pL\d_-]*\}|\$\{?[A-Z][A-Z\d_]*\}?|\*\*\*)( \(.*\))?$`)
	// callEnd matches the brackets that end a call after its last value, and any that keep two labels apart.
	callEnd = regexp.MustCompile(`^[^()]*(\)+( \(\w+\))?)$`)
)

func maskSecrets(name, text string) string {
	if isSecret(name, text) {
		return MaskedSecret
	}
	text = replaceValues(urlPassword, text, func(_, password string) string { return maskSecret("password", password) })
	for _, pattern := range assignments {
		text = maskAssignments(pattern, text)
	}
	return text
}

// maskAssignments looks within the values too, as in --env=NAME=VALUE.
func maskAssignments(pattern *regexp.Regexp, text string) string {
	return replaceValues(pattern, text, func(name, value string) string {
		return maskAssignments(pattern, maskSecret(name, value))
	})
}

func maskSecret(name, value string) string {
	end := ""
	if match := callEnd.FindStringSubmatch(value); match != nil {
		end = match[1]
	}
	if isSecret(name, strings.TrimSuffix(value, end)) {
		return MaskedSecret + end
	}
	return value
}

// isSecret goes by the last word of a name. One that has such a word elsewhere, or a vaguer
// one, is a secret's too, unless it gives a number or a file, as --token-limit and --key-file do.
func isSecret(name, value string) bool {
	name = strings.ToLower(strings.Join(nameWord.FindAllString(name, -1), " "))
	name = plainName.ReplaceAllString(name, "")
	_, notNumber := strconv.ParseFloat(value, 64)
	isFile := strings.HasSuffix(name, " file") || strings.HasSuffix(name, " path")
	return !noSecret.MatchString(value) && (secretName.MatchString(name) || vagueName.MatchString(name) && notNumber != nil && !isFile)
}

var (
	// absolutePath matches what comes before one, and then the path, as Unix or Windows spells it.
	absolutePath = regexp.MustCompile(`(^(?:-[A-Za-z])?|[=:,;@<>(\['"])((?:/|///+|[A-Za-z]:[\\/]|\\\\)[^\s/\\:,;'"<>|](?:\w'\w|[^:,;'"<>|\n])*)`)
	systemPath   = regexp.MustCompile(`^((/usr(/local)?)?/s?bin|/dev)/[\w.+-]+$`)
	homeFolder   = regexp.MustCompile(`[/\\](home|Users)[/\\][^/\\]+$`)
)

func maskPaths(text string) string {
	return replaceValues(absolutePath, text, func(before, path string) string {
		isTag := before == "<" && !strings.Contains(path[1:], "/")
		if isTag || systemPath.MatchString(path) {
			return path
		}
		path = strings.TrimRight(path, `/\`)
		if home, _ := os.UserHomeDir(); path == home || homeFolder.MatchString(path) { // its last name is its owner's
			return maskedFolders
		}
		return maskedFolders + path[strings.LastIndexAny(path, `/\`)+1:]
	})
}

// replaceValues replaces the second group of each match, given that and the first.
func replaceValues(pattern *regexp.Regexp, text string, replace func(name, value string) string) string {
	for _, at := range slices.Backward(pattern.FindAllStringSubmatchIndex(text, -1)) {
		text = text[:at[4]] + replace(text[at[2]:at[3]], text[at[4]:at[5]]) + text[at[5]:]
	}
	return text
}
