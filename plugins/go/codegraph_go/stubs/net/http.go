package http

import (
	"bufio"
	"net"
)

type Handler interface{ ServeHTTP(ResponseWriter, *Request) }
type ResponseWriter interface{ WriteHeader(int); Header() Header; Write([]byte) (int, error) }
type RoundTripper interface{ RoundTrip(*Request) (*Response, error) }
type HandlerFunc func(ResponseWriter, *Request)

func (HandlerFunc) ServeHTTP(ResponseWriter, *Request)

type Flusher interface{ Flush() }
type Hijacker interface{ Hijack() (net.Conn, *bufio.ReadWriter, error) }
type Pusher interface{ Push(string, *PushOptions) error }
type CloseNotifier interface{ CloseNotify() <-chan bool }
type FileSystem interface{ Open(string) (File, error) }

const (
	MethodGet     = "GET"
	MethodHead    = "HEAD"
	MethodPost    = "POST"
	MethodPut     = "PUT"
	MethodPatch   = "PATCH"
	MethodDelete  = "DELETE"
	MethodConnect = "CONNECT"
	MethodOptions = "OPTIONS"
	MethodTrace   = "TRACE"
)
