package cart

func total(n int) int {
	if n > 9 {
		return idle() + briefIdle()
	}
	return brief()
}

func brief() int { return 1 }

func briefIdle() int { return 2 }

func idle() int {
	return 3
}
