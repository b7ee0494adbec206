package calc

func Add(a, b int) int {
	return min(a, b) // external: builtin.min; never: calc/export_test.go::min
}

func helper() {}
