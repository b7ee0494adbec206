package app

type handle uintptr

func (handle) release() {}

func open() {}
