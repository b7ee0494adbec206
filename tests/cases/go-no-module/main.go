package main

import (
	"net/http"

	"github.com/pkg/errors"
	"github.com/someone/shop/store"
)

func main() {
	store.New()    // calls: store/store.go::New; never: errors/errors.go::New
	errors.New("") // external: github.com/pkg/errors.New; never: errors/errors.go::New
	http.Get("")   // external: net/http.Get; never: http/http.go::Get
}
