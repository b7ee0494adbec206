package flag

type Value interface{ Set(string) error; String() string }
