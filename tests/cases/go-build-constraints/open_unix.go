//go:build !windows

package app

type handle int

func (handle) release() {}

func open() {}
