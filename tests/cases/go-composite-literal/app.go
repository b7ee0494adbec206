package app

var Origin = &Point{X: 0} // calls: types.go::Point; writes: types.go::Point.X; never: types.go::Size

var Sizes = map[string]*Size{
	"small": {X: 1}, // calls: types.go::Size; writes: types.go::Size.X
}

var Route = Path{ // calls: types.go::Path
	{Y: 2}, // calls: types.go::Point; writes: types.go::Point.Y
}

var Plain = map[Axis]string{X: "x"} // references: types.go::X

var Named = Labels{X: "x"} // references: types.go::X
