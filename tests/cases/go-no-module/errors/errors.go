package errors

func New(string) {}
