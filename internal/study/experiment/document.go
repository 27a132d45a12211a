package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// document is a file's name and text.
type document struct{ path, text string }

// node is a TOML value that knows where it was written. The library's decoder
// gives the values, and its parser the places.
type node struct {
	document *document
	offset   int
	key      string           // its own, or that of the list it is in
	data     any              // as the library decodes it
	items    []*node          // of a list
	fields   map[string]*node // of a table
}

func (d *document) parse() (*node, error) {
	data := make(map[string]any)
	if err := toml.Unmarshal([]byte(d.text), &data); err != nil {
		return nil, d.syntaxError(err)
	}
	root := d.node("", data)
	root.locate()
	return root, nil
}

// syntaxError quotes the line, which shows up characters that an editor hides.
func (d *document) syntaxError(err error) error {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: bad TOML: %s", d.path, cause)
	}
	line, column := located.Position()
	text := strings.TrimSuffix(strings.Split(d.text, "\n")[line-1], "\r")
	remedy := "write each key once, as key = value, with text in straight quotes"
	switch found, _ := utf8.DecodeRuneInString(text[min(column-1, len(text)):]); {
	case strings.Contains(text, "\r"):
		cause, remedy = "a line ends in CR alone", "save the file with LF or CRLF"
	case strings.Contains(cause, "escape"):
		remedy = "put text with a backslash in 'single quotes', or write / in a path"
	case found >= utf8.RuneSelf && found != utf8.RuneError: // the library names its first byte
		cause = fmt.Sprintf("unexpected character %#U", found)
	}
	return fmt.Errorf("%s:%d: bad TOML in %.60q: %s: %s", d.path, line, text, cause, remedy)
}

func (d *document) node(key string, data any) *node {
	n := &node{document: d, key: key, data: data}
	switch data := data.(type) {
	case []any:
		n.items = make([]*node, len(data))
		for i, item := range data {
			n.items[i] = d.node(key, item)
		}
	case map[string]any:
		n.fields = make(map[string]*node, len(data))
		for key, field := range data {
			n.fields[key] = d.node(key, field)
		}
	}
	return n
}

// locate sets the offsets of all nodes, given the root of a valid document.
func (n *node) locate() {
	var parser unstable.Parser
	parser.Reset([]byte(n.document.text))
	table, begun := n, make(headers)
	for parser.NextExpression() {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			table.locatePair(expression)
		} else {
			table = begun.follow(n, expression)
		}
	}
}

// headers counts the [[headers]] so far of each list of tables.
type headers map[*node]int

// follow returns the table that a [header] or [[header]] begins.
func (h headers) follow(n *node, header *unstable.Node) *node {
	for keys := header.Key(); keys.Next(); {
		key := keys.Node()
		n = n.fields[string(key.Data)].at(key)
		if n.items != nil {
			if keys.IsLast() {
				h[n]++
			}
			n = n.items[h[n]-1].at(key)
		}
	}
	return n
}

func (n *node) locatePair(pair *unstable.Node) {
	for keys := pair.Key(); keys.Next(); {
		n = n.fields[string(keys.Node().Data)].at(keys.Node())
	}
	n.locateContents(pair.Value())
}

func (n *node) locateContents(value *unstable.Node) {
	for i, children := 0, value.Children(); children.Next(); i++ {
		child := children.Node()
		if value.Kind == unstable.InlineTable {
			n.locatePair(child)
			continue
		}
		item := n.items[i].at(child)
		item.offset = cmp.Or(item.offset, n.offset) // the parser gives a list no place
		item.locateContents(child)
	}
}

// at notes the first place at which the node is named.
func (n *node) at(syntax *unstable.Node) *node {
	n.offset = cmp.Or(n.offset, int(syntax.Raw.Offset))
	return n
}

func (n *node) line() int { return 1 + strings.Count(n.document.text[:n.offset], "\n") }

// blame puts the node's place before an error, if there is one.
func (n *node) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", n.place(), err)
}

func (n *node) place() string { return fmt.Sprintf("%s:%d", n.document.path, n.line()) }

func (n *node) errorf(format string, args ...any) error { return n.blame(fmt.Errorf(format, args...)) }

// inOrder returns a table's fields in the order of the file.
func (n *node) inOrder() []*node {
	return slices.SortedFunc(maps.Values(n.fields), func(a, b *node) int { return cmp.Compare(a.offset, b.offset) })
}

// as returns a node's value if it has the type, which wanted describes.
func as[T bool | int64 | string](n *node, wanted string) (T, error) {
	value, ok := n.data.(T)
	if !ok {
		return value, n.wrongType(wanted)
	}
	if text, _ := n.data.(string); strings.ContainsRune(text, utf8.RuneError) {
		return value, n.errorf("%s has a character that cannot be read: save the file as UTF-8", n.key)
	}
	return value, nil
}

func (n *node) wrongType(wanted string) error {
	return n.errorf("%s cannot be %s: use %s", n.key, n.describe(), wanted)
}

func (n *node) describe() string {
	switch data := n.data.(type) {
	case string:
		return fmt.Sprintf("the text %.60q", data)
	case float64:
		return fmt.Sprintf("the decimal number %v", data)
	case int64, bool:
		return fmt.Sprint(data)
	case []any:
		return "a list"
	case map[string]any:
		return "a table"
	default:
		return "a date or time"
	}
}

// spelling returns text, a number or a truth value as a flag would take it.
func (n *node) spelling(wanted string) (string, error) {
	switch data := n.data.(type) {
	case string:
		return as[string](n, wanted)
	case int64, bool:
		return fmt.Sprint(data), nil
	case float64:
		return strconv.FormatFloat(data, 'f', -1, 64), nil
	default:
		return "", n.wrongType(wanted)
	}
}

// each visits the items of a list, or the one value.
func (n *node) each(visit func(*node) error) error {
	switch {
	case n.items == nil:
		return visit(n)
	case len(n.items) == 0:
		return n.errorf("%s is an empty list: put something in it, or leave it out", n.key)
	}
	for _, item := range n.items {
		if err := visit(item); err != nil {
			return err
		}
	}
	return nil
}

// checkTable checks one of the [[tables]], which have a name and other keys.
func (n *node) checkTable(keys ...string) error {
	if n.fields == nil {
		if slices.Contains(fileKeys, n.key+"s") {
			return n.wrongType(fmt.Sprintf("a [[%s]] table, or write %[1]ss = […]", n.key))
		}
		return n.wrongType(fmt.Sprintf("a [[%s]] table", n.key))
	}
	for _, field := range n.inOrder() {
		switch {
		case slices.Contains(keys, field.key):
		case slices.Contains(fileKeys, field.key):
			return field.errorf("%s is inside a [[%s]] table, which takes %s: move it above the first table", field.key, n.key, strings.Join(keys, ", "))
		default:
			return field.blame(Unknown("[["+n.key+"]] key", field.key, keys))
		}
	}
	if n.fields["name"] == nil && n.fields["size"] == nil {
		return n.errorf(`this [[%s]] has no name: add name = "…"`, n.key)
	}
	return nil
}

// last returns the last of a table's fields with one of the keys, or else the table.
func (n *node) last(keys ...string) *node {
	for _, field := range slices.Backward(n.inOrder()) {
		if slices.Contains(keys, field.key) {
			return field
		}
	}
	return n
}

// listings visits the items of the short form, as in boards = […], and the
// tables of the long one, as in [[board]], in the order of the file.
func (n *node) listings(plural string, item, table func(*node) error) (err error) {
	for _, field := range n.inOrder() {
		switch field.key {
		case plural:
			err = field.each(item)
		case strings.TrimSuffix(plural, "s"):
			err = field.each(table)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
