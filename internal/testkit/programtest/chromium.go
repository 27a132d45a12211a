//go:build tools

package programtest

import (
	"context"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// chromium runs for as long as any test holds it.
var chromium struct {
	sync.Mutex
	holders int
	browser context.Context
	stop    func()
}

// ShareBrowser keeps one browser, which is slow to start, for all the pages of a test and its
// subtests. Tests that run at the same time share it too. Pages share no storage or history.
func ShareBrowser(t testing.TB) {
	t.Helper()
	Need(t, "chromium")
	chromium.Lock()
	defer chromium.Unlock()
	if chromium.holders == 0 {
		require.NoError(t, startChromium())
	}
	chromium.holders++
	t.Cleanup(func() {
		chromium.Lock()
		defer chromium.Unlock()
		chromium.holders--
		if chromium.holders == 0 {
			chromium.stop()
		}
	})
}

func startChromium() error {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"), chromedp.DisableGPU, chromedp.StartTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses root otherwise
	}
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	browser, stopBrowser := chromedp.NewContext(allocator)
	chromium.browser = browser
	chromium.stop = func() {
		stopBrowser()
		stopAllocator()
	}
	err := chromedp.Do(browser)
	if err != nil {
		chromium.stop()
	}
	return err
}

func newTab(t testing.TB) context.Context {
	t.Helper()
	ShareBrowser(t)
	tab, closeTab := chromedp.NewContext(chromium.browser, chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	tab, cancel := context.WithTimeout(tab, 3*time.Minute)
	t.Cleanup(cancel)
	return tab
}
