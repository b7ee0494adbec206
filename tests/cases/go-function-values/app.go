package app

type Handler func()

type Server struct {
	onStart Handler
	hooks   []Handler
}

type Decoy struct{}

func (Decoy) open() {}

func open()  {}
func stop()  {}
func list()  {}
func audit() {}
func tick()  {}
func retry() {}

var commands = map[string]Handler{"list": list}

func New() *Server {
	s := &Server{onStart: open} // references: app.go::open
	s.Use(audit)
	return s
}

func (s *Server) Use(hook Handler) { s.hooks = append(s.hooks, hook) }

func (s *Server) Run(name string) {
	s.onStart()      // possible: app.go::open; never: app.go::Decoy.open
	commands[name]() // possible: app.go::list; never: app.go::open
	for _, hook := range s.hooks {
		hook() // possible: app.go::audit; never: app.go::list
	}
	each(tick)
	fallback()() // possible: app.go::retry
}

func each(steps ...func()) {
	for _, step := range steps {
		step() // possible: app.go::tick; never: app.go::stop
	}
}

func fallback() Handler { return retry }

func Locals(d Decoy, late bool) {
	method := d.open
	method() // calls: app.go::Decoy.open; never: app.go::open
	action := list
	if late {
		action = stop
	}
	action() // possible: app.go::list; possible: app.go::stop
	var open func(int)
	open = func(n int) {
		open(n - 1) // calls: app.go::Locals.open; never: app.go::open
	}
}
