package app

import (
	"go/ast"
	"net/http"
)

type Span struct{}

func (Span) Pos() int { return 0 }

type Level int

func Walk(call *ast.CallExpr, level Level, w http.ResponseWriter) {
	for _, argument := range call.Args {
		argument.Pos() // external: go/ast.CallExpr.Args[].Pos; never: app.go::Span.Pos
	}
	response, _ := http.Get("")
	response.Location()    // external: net/http.Get().Location
	w.Header().Add("", "") // external: net/http.Header.Add
	level.Pos()            // unresolved: Pos; never: app.go::Span.Pos
}
