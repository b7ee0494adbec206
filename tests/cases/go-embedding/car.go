package app

import (
	"sync"

	"example.test/app/parts"
)

type Starter struct{}

func (Starter) Start() {}
func (Starter) check() {}

type Body struct{ Starter }

type Car struct {
	Body          // embeds: car.go::Body
	*parts.Engine // embeds: parts/parts.go::Engine
	sync.Mutex
}

type Door struct{}

func (Door) Lock() {}

func Drive(c *Car) {
	c.Start()      // calls: parts/parts.go::Engine.Start; never: car.go::Starter.Start
	c.Body.Start() // calls: car.go::Starter.Start; never: parts/parts.go::Engine.Start
	c.check()      // calls: car.go::Starter.check; never: parts/parts.go::Engine.check
	c.Lock()       // external: sync.Mutex.Lock; never: car.go::Door.Lock
	c.Power++      // writes: parts/parts.go::Engine.Power
}
