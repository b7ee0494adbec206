package slog

import "context"

type LogValuer interface{ LogValue() Value }

type Handler interface {
	WithAttrs([]Attr) Handler
	WithGroup(string) Handler
	Enabled(context.Context, Level) bool
	Handle(context.Context, Record) error
}
