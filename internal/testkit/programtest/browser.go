//go:build tools

package programtest

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Page is a document open in a window of its own, until the test ends.
type Page struct {
	t     testing.TB
	tab   context.Context
	url   string
	touch bool

	mu       sync.Mutex
	requests []string
}

// OpenPage serves the HTML on loopback and loads it on a Laptop. Without chromium on the PATH
// it skips the test, or fails it if CI is true.
func OpenPage(t *testing.T, html string) *Page {
	t.Helper()
	return Visit(t, Serve(t, html))
}

// Serve returns an address on loopback that has the HTML until the test ends.
func Serve(t testing.TB, html string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html") // as from a file, the page must name its own encoding
		_, _ = io.WriteString(w, html)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

// Visit is OpenPage for the address of a server that the test has started on 127.0.0.1.
func Visit(t testing.TB, address string) *Page {
	t.Helper()
	return Laptop.Visit(t, address)
}

// For returns the same window for a subtest, which is quicker than a new one.
func (p *Page) For(t testing.TB) *Page { return &Page{t: t, tab: p.tab, url: p.url, touch: p.touch} }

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

// Eval returns the value of a JavaScript expression.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	result, err := chromedp.Run(p.tab, chromedp.Evaluate[T](expression))
	require.NoError(p.t, err)
	return result
}

// Texts returns the text of each element that matches a CSS selector.
func (p *Page) Texts(selector string) []string {
	p.t.Helper()
	return Eval[[]string](p, "Array.from(document.querySelectorAll(`"+selector+"`), e => e.textContent)")
}

// Await waits until a JavaScript expression is true.
func (p *Page) Await(expression string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(pause) {
		holds, err := chromedp.Run(p.tab, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if err == nil && holds {
			return
		} else if time.Now().After(deadline) {
			require.FailNow(p.t, "waited in vain", "for %s (%v), on a page that says:\n%s", expression, err, Eval[string](p, "document.body.innerText.replace(/^\\d*\\n/gm, '')"))
		}
	}
}

// AwaitText waits until a visible element that matches a CSS selector holds some text.
func (p *Page) AwaitText(selector, text string) {
	p.t.Helper()
	p.Await(fmt.Sprintf("Array.from(document.querySelectorAll(%q)).some(e => e.checkVisibility() && e.textContent.includes(%q))", selector, text))
}

// Fill replaces the text of a field by typing, and leaves the field.
func (p *Page) Fill(selector, text string) {
	p.t.Helper()
	Eval[bool](p, fmt.Sprintf("(e => (e.focus(), e.select(), true))(document.querySelector(%q))", selector))
	p.Do(chromedp.KeyEvent(text + "\t"))
}

// Choose picks an option of a select by its index.
func (p *Page) Choose(selector string, option int) {
	p.t.Helper()
	Eval[bool](p, fmt.Sprintf(`(menu => (menu.selectedIndex = %d, menu.dispatchEvent(new Event("change"))))(document.querySelector(%q))`, option, selector))
}

// Resize sets the window's size, and waits until the page has followed.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	p.Do(Screen{Width: width, Height: height, Touch: p.touch}.emulate())
	p.Settle()
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.Do(chromedp.Reload())
}

// Download returns the file that an action saves under a name.
func (p *Page) Download(name string, action func()) (file []byte) {
	p.t.Helper()
	dir := p.t.TempDir()
	p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
			Behavior: "allow", DownloadPath: dir, BrowserContextID: chromedp.FromContext(p.tab).BrowserContextID,
		})
		return err
	}))
	action()
	require.Eventually(p.t, func() bool {
		file, _ = os.ReadFile(filepath.Join(dir, name))
		return len(file) > 0
	}, patience, pause, name)
	return file
}
