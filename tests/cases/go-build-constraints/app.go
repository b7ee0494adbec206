package app

func Run() {
	open()   // calls: open_unix.go::open; possible: open_windows.go::open
	encode() // calls: plain.go::encode; possible: fast.go::encode
	var h handle
	h.release() // calls: open_unix.go::handle.release; possible: open_windows.go::handle.release
}
