//go:build windows && (amd64 || arm64)

package app

func serve(h handle) {
	open()      // calls: open_windows.go::open; never: open_unix.go::open
	h.release() // calls: open_windows.go::handle.release; never: open_unix.go::handle.release
}
