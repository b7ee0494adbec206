package main

import (
	"example.test/lib"
	next "example.test/lib/v2"
	"example.test/log"
)

func main() {
	lib.Open()  // calls: lib/lib.go::Open; never: archive/lib.go::Open
	next.Open() // calls: lib/next/lib.go::Open; never: lib/lib.go::Open
	log.Open()  // external: example.test/log.Open; never: log/log.go::Open
}
