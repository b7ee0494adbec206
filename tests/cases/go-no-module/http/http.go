package http

func Get(string) {}
