// Package browsertest opens pages in a headless Chromium, for tests.
package browsertest

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/sweeplab/sweeplab/internal/testkit/programtest"
)

// Page is a document open in a browser of its own, until the test ends.
type Page struct {
	t   testing.TB
	tab context.Context
	url string

	mu       sync.Mutex
	requests []string
}

// Open serves the HTML on loopback and loads it. Without chromium on the PATH
// it skips the test, or fails it if CI is true.
func Open(t *testing.T, html string) *Page {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html") // as from a file, the page must name its own encoding
		_, _ = io.WriteString(w, html)
	}))
	t.Cleanup(server.Close)

	return Visit(t, server.URL+"/")
}

// Visit is Open for the address of a server that the test has started on 127.0.0.1.
func Visit(t testing.TB, address string) *Page {
	t.Helper()
	const program = "chromium"
	programtest.Need(t, program)
	p := &Page{t: t, tab: launch(t, program), url: address}
	require.NoError(t, chromedp.Listen(p.tab, p.record))
	p.Do(chromedp.Navigate(p.url))
	return p
}

func launch(t testing.TB, program string) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

func (p *Page) record(event any) {
	if sent, ok := event.(*network.EventRequestWillBeSent); ok && sent.Request.URL != p.url && !strings.HasPrefix(sent.Request.URL, "data:") {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.requests = append(p.requests, sent.Request.URL)
	}
}

// Requests returns every address that the page has asked for, but its own.
func (p *Page) Requests() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.requests)
}

// Do runs the steps, which must succeed.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	require.NoError(p.t, chromedp.Do(p.tab, steps...))
}

// Run returns the result of an action, which must succeed.
func Run[T any](p *Page, action chromedp.Action[T]) T {
	p.t.Helper()
	result, err := chromedp.Run(p.tab, action)
	require.NoError(p.t, err)
	return result
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return Run(p, chromedp.Evaluate[T](expression))
}

// Texts returns the text of each element that matches a CSS selector.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return Eval[[]string](p, "Array.from(document.querySelectorAll(`"+selector+"`), e => e.textContent)")
}
