package parts

type Engine struct{ Power int }

func (e *Engine) Start() {}
func (e *Engine) check() {}
