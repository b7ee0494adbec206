package app

type Point struct{ X, Y int }

type Size struct{ X int }

type Path []Point

type Axis int

const X Axis = 0

type Labels map[Axis]string
