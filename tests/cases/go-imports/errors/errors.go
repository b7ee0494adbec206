package errors

func New() {}
