// Package webpage has what all pages share: their styles, a script, and a server that answers the
// person at this machine, and no other page that they have open. flags.go starts it for a command.
package webpage

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"strings"
	"time"
)

// DefaultAddress is a free port on loopback.
const DefaultAddress = "127.0.0.1:0"

// MaxBody is the most bytes that a request may have.
const MaxBody = 2 << 20

// policy lets a page load and ask nothing but its own server.
const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'none'"

// A Server has its port, and answers once it is told to serve.
type Server struct {
	listener net.Listener
	name     string // the host as it was given, if it is no address
}

// Listen takes HOST:PORT.
func Listen(ctx context.Context, address string) (*Server, error) {
	host, _, _ := net.SplitHostPort(address) // listening finds the same fault
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w: give another address", address, errors.Unwrap(err))
	}
	return &Server{listener, host}, nil
}

func (s *Server) address() netip.AddrPort { return netip.MustParseAddrPort(s.listener.Addr().String()) }

// URL returns the page's address.
func (s *Server) URL() string {
	if at := s.address(); at.Addr().IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d/", at.Port())
	}
	return "http://" + s.address().String() + "/"
}

// Serve answers with the files, and beneath /api/ with the handler, until the context ends.
func (s *Server) Serve(ctx context.Context, files map[string][]byte, api http.Handler) error {
	routes := http.NewServeMux()
	routes.Handle("POST /api/", http.StripPrefix("/api/", api))
	for name, contents := range files {
		pattern := "GET /" + name
		if name == "index.html" {
			pattern = "GET /{$}"
		}
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", types[path.Ext(name)])
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(contents))
		})
	}
	server := &http.Server{
		Handler: s.guard(routes), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 256 << 10,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// types does not depend on the machine's own table, which on Windows may call a script plain text.
var types = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".wasm": "application/wasm",
}

func (s *Server) guard(next http.Handler) http.Handler {
	crossSite := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		switch origin := r.Header.Get("Origin"); {
		case !s.isOwn(r):
			http.Error(w, "This server answers only at "+s.URL(), http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host, crossSite.Check(r) != nil:
			http.Error(w, "This server answers only its own page.", http.StatusForbidden)
		default:
			r.Body = http.MaxBytesReader(w, r.Body, MaxBody)
			next.ServeHTTP(w, r)
		}
	})
}

// isOwn refuses a name that somebody else may have pointed at this machine. The
// port is not compared, since a tunnel may change it, and Origin has to match it.
func (s *Server) isOwn(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return strings.EqualFold(host, "localhost") || strings.EqualFold(host, s.name) || local != nil && local.IP.Equal(net.ParseIP(host))
}

// ReadBody returns a request's body. If that is too large or broken off, it answers the request and returns false.
func ReadBody(w http.ResponseWriter, r *http.Request) ([]byte, bool) {
	body, err := io.ReadAll(r.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		http.Error(w, fmt.Sprintf("That is too large: the limit is %d MiB.", MaxBody>>20), http.StatusRequestEntityTooLarge)
	} else if err != nil {
		http.Error(w, "The request broke off.", http.StatusBadRequest)
	}
	return body, err == nil
}

// Styles follow the system's light or dark scheme.
//
//go:embed page.css
var Styles string

// Script is a module that imports nothing, so that a page may hold it inline.
//
//go:embed shared.js
var Script string

// PageFiles returns the files in a page's folder "static" by name, with Styles as look.css and Script as shared.js.
func PageFiles(page embed.FS) map[string][]byte {
	files := map[string][]byte{"look.css": []byte(Styles), "shared.js": []byte(Script)}
	entries, _ := page.ReadDir("static") // they are compiled in
	for _, entry := range entries {
		files[entry.Name()], _ = page.ReadFile("static/" + entry.Name())
	}
	return files
}
