package net

import "time"

type Addr interface{ Network() string; String() string }
type Listener interface{ Accept() (Conn, error); Close() error; Addr() Addr }
type Error interface{ error; Timeout() bool; Temporary() bool }

type Conn interface {
	LocalAddr() Addr
	RemoteAddr() Addr
	Read([]byte) (int, error)
	Write([]byte) (int, error)
	Close() error
	SetDeadline(time.Time) error
	SetReadDeadline(time.Time) error
	SetWriteDeadline(time.Time) error
}
