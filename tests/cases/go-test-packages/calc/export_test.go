package calc

func min(a, b int) int { return a }

func Reset() {
	helper() // calls: calc/calc.go::helper; never: calc/calc_test.go::helper
}
