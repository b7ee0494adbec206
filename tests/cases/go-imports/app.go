package app

import (
	"errors"

	own "example.test/app/errors" // imports: errors/errors.go
	. "example.test/app/shapes"
	"github.com/someone/go-retry/v2"
	"gopkg.in/yaml.v3"
)

func Run() {
	errors.New("")    // external: errors.New; never: errors/errors.go::New
	own.New()         // calls: errors/errors.go::New; never: shapes/shapes.go::New
	New()             // calls: shapes/shapes.go::New; never: errors/errors.go::New
	retry.New()       // external: github.com/someone/go-retry/v2.New; never: shapes/shapes.go::New
	yaml.Marshal(nil) // external: gopkg.in/yaml.v3.Marshal
}
