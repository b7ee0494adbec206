package errors

func New(text string) error
func Join(all ...error) error
func Unwrap(err error) error
func AsType[E error](err error) (E, bool)
