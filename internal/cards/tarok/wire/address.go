package wire

import (
	"cmp"
	"fmt"
	"net"
	"strings"
)

const loopback = "127.0.0.1"

// DefaultAddress has the contest's port, on loopback.
const DefaultAddress = loopback + ":1179"

// Address completes HOST:PORT, :PORT or PORT. A missing host is loopback, and
// not every interface as it would be to net.Listen.
func Address(text string) (string, error) {
	full := text
	if !strings.Contains(text, ":") {
		full = ":" + text
	}
	host, port, err := net.SplitHostPort(full)
	if number := parse(port); err == nil {
		number.number("a port", 0, 65535)
		err = number.finish()
	}
	if err != nil {
		return "", fmt.Errorf("%q is not an address: want HOST:PORT or PORT, with a port from 0 to 65535", text)
	}
	return net.JoinHostPort(cmp.Or(host, loopback), port), nil
}
