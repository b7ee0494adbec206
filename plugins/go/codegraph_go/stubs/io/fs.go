package fs

import "time"

type FS interface{ Open(string) (File, error) }
type File interface{ Stat() (FileInfo, error); Read([]byte) (int, error); Close() error }
type DirEntry interface{ Info() (FileInfo, error); Name() string; IsDir() bool; Type() FileMode }

type FileInfo interface {
	ModTime() time.Time
	Name() string
	Size() int64
	Mode() FileMode
	IsDir() bool
	Sys() any
}
