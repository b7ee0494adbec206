package calc_test

import (
	"testing"

	"example.test/app/calc"
)

func helper() {}

func TestAdd(t *testing.T) {
	calc.Add(1, 2) // calls: calc/calc.go::Add
	calc.Reset()   // calls: calc/export_test.go::Reset
	helper()       // calls: calc/calc_test.go::helper; never: calc/calc.go::helper
	t.Log()        // external: testing.T.Log
}
