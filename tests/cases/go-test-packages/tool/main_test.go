package main_test

import "example.test/app/tool"

func Example() {
	main.Add() // calls: tool/main.go::Add; never: calc/calc.go::Add
}
