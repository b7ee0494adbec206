package builtin

type (
	any        interface{}
	comparable interface{}
	error      interface{ Error() string }

	bool       struct{}
	int        struct{}
	int8       struct{}
	int16      struct{}
	int32      struct{}
	int64      struct{}
	uint       struct{}
	uint8      struct{}
	uint16     struct{}
	uint32     struct{}
	uint64     struct{}
	uintptr    struct{}
	float32    struct{}
	float64    struct{}
	complex64  struct{}
	complex128 struct{}
	nil        struct{}

	byte = uint8
	rune = int32
)

// `key` is the first variable of a range clause. `element` is the second, and what indexing gives.
type (
	string          struct { key int; element byte }
	Slice[E any]    struct { key int; element E }
	Map[K, V any]   struct { key K; element V }
	Chan[E any]     struct { key, element E }
)

// A type that is passed as an argument stands for its values.
func make[T any](t T, size ...int) T
func new[T any](t T) *T

func append[S any](s S, items ...any) S
func max[T any](values ...T) T
func min[T any](values ...T) T
func cap(v any) int
func len(v any) int
func copy(to, from any) int
func recover() any
func clear(v any)
func close(c any)
func delete(m, key any)
func panic(v any)
func print(values ...any)
func println(values ...any)
func complex(r, i float64) complex128
func real(c complex128) float64
func imag(c complex128) float64
