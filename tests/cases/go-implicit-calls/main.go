package main

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"sort"
)

type deck []int

func (d deck) Len() int                      { return 0 }
func (d deck) Less(i, j int) bool            { return true }
func (d deck) Swap(i, j int)                 {}
func (d deck) String() string                { return "" }
func (d deck) MarshalJSON() ([]byte, error)  { return nil, nil }
func (d deck) Read(into []byte) (int, error) { return 0, nil }
func (d deck) All(yield func(int) bool)      {}

func evens(yield func(int) bool) {}

func drain(numbers iter.Seq[int]) {
	for range numbers { // possible: main.go::evens
	}
}

func main() {
	var d deck
	for range d.All { // possible: main.go::deck.All
	}
	drain(evens)
	sort.Sort(d)        // possible: main.go::deck.Less; possible: main.go::deck.Swap
	fmt.Println("a", d) // possible: main.go::deck.String
	json.Marshal(d)     // possible: main.go::deck.MarshalJSON
	io.Copy(nil, d)     // possible: main.go::deck.Read
}
