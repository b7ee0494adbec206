package app

import (
	"fmt"
	"io"
	"net/http"
)

type Failure struct{}

func (Failure) Error() string                                    { return "" }
func (Failure) String() string                                   { return "" }
func (Failure) Close() error                                     { return nil }
func (Failure) ServeHTTP(w http.ResponseWriter, r *http.Request) {}

type Gauge struct{}

func (Gauge) Error() float64 { return 0 }
func (Gauge) Close()         {}

func Use(err error, s fmt.Stringer, c io.Closer, h http.Handler) {
	_ = err.Error()       // external: builtin.error.Error; possible: app.go::Failure.Error; never: app.go::Gauge.Error
	_ = s.String()        // external: fmt.Stringer.String; possible: app.go::Failure.String
	c.Close()             // external: io.Closer.Close; possible: app.go::Failure.Close; never: app.go::Gauge.Close
	h.ServeHTTP(nil, nil) // possible: app.go::Failure.ServeHTTP
}
