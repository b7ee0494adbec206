package app

import (
	"iter"
	"maps"
	"slices"
	"sync/atomic"
)

type Saver interface{ Save() }

type User struct{}

func (User) Save() {}

type Order struct{}

func (Order) Save() {}

type List[T any] struct{ items []T }

func (l *List[E]) First() E         { return l.items[0] }
func (l *List[E]) All() iter.Seq[E] { return slices.Values(l.items) }

type Users = List[User]

func Zero[T any]() (zero T)                 { return }
func Decode[T any](text string) T           { return Zero[T]() } // calls: app.go::Zero
func Map[A, B any](in []A, f func(A) B) []B { return nil }
func Last[S ~[]E, E any](s S) E             { return s[len(s)-1] }

func Store[T Saver](item T) {
	item.Save() // calls: app.go::Saver.Save
}

func Use(users *Users, orders map[string]Order, current *atomic.Pointer[Order]) {
	users.First().Save()                                            // calls: app.go::User.Save; never: app.go::Order.Save
	Zero[Order]().Save()                                            // calls: app.go::Zero; calls: app.go::Order.Save
	Decode[User]("").Save()                                         // calls: app.go::Decode; calls: app.go::User.Save
	Decode[*Order]("").Save()                                       // calls: app.go::Decode; calls: app.go::Order.Save
	Map(users.items, func(User) Order { return Order{} })[0].Save() // calls: app.go::Order.Save; never: app.go::User.Save
	Last(users.items).Save()                                        // calls: app.go::User.Save
	current.Load().Save()                                           // calls: app.go::Order.Save
	for user := range users.All() {
		user.Save() // calls: app.go::User.Save
	}
	for _, order := range slices.Collect(maps.Values(orders)) {
		order.Save() // calls: app.go::Order.Save
	}
}
