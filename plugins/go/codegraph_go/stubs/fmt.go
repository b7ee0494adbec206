package fmt

type Stringer interface{ String() string }
type GoStringer interface{ GoString() string }
type Formatter interface{ Format(State, rune) }
type Scanner interface{ Scan(ScanState, rune) error }

func Errorf(format string, values ...any) error
