//go:build ignore

package main

func main() {
	Run() // calls: gen.go::Run; never: app.go::Run
}

func Run() {}
