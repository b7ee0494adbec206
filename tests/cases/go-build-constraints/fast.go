//go:build fast

package app

func encode() {}
