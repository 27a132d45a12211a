package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// patience is long, since the machine may be busy.
const patience, pause = 30 * time.Second, 10 * time.Millisecond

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

// Click clicks the first element that matches a CSS selector, perhaps with another button.
func (p *Page) Click(selector string, options ...chromedp.MouseOption) {
	p.t.Helper()
	p.Await(fmt.Sprintf("document.querySelector(%q).checkVisibility()", selector))
	at := Eval[[2]float64](p, fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + Math.min(box.width / 2, 12), box.y + box.height / 2];
	})(document.querySelector(%q))`, selector))
	p.Do(chromedp.MouseClickXY(at[0], at[1], options...))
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
	p.Do(chromedp.EmulateViewport(width, height))
	Eval[bool](p, `(window.drawn = false, requestAnimationFrame(() => requestAnimationFrame(() => window.drawn = true)), true)`)
	p.Await("window.drawn")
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
		_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
		return err
	}))
	action()
	require.Eventually(p.t, func() bool {
		file, _ = os.ReadFile(filepath.Join(dir, name))
		return len(file) > 0
	}, patience, pause, name)
	return file
}
