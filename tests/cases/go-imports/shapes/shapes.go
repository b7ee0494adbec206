package shapes

func New() {}
