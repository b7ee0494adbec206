package atomic

type Pointer[T any] struct{}

func (*Pointer[T]) Load() *T
func (*Pointer[T]) Swap(next *T) *T
