package log

func Open() {}
