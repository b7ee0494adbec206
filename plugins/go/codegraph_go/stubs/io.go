package io

type Reader interface{ Read([]byte) (int, error) }
type Writer interface{ Write([]byte) (int, error) }
type Closer interface{ Close() error }
type Seeker interface{ Seek(int64, int) (int64, error) }
type ReaderAt interface{ ReadAt([]byte, int64) (int, error) }
type WriterAt interface{ WriteAt([]byte, int64) (int, error) }
type ReaderFrom interface{ ReadFrom(Reader) (int64, error) }
type WriterTo interface{ WriteTo(Writer) (int64, error) }
type ByteReader interface{ ReadByte() (byte, error) }
type ByteWriter interface{ WriteByte(byte) error }
type RuneReader interface{ ReadRune() (rune, int, error) }
type StringWriter interface{ WriteString(string) (int, error) }

type ReadCloser interface{ Reader; Closer }
type WriteCloser interface{ Writer; Closer }
type ReadWriter interface{ Reader; Writer }
type ReadSeeker interface{ Reader; Seeker }
type WriteSeeker interface{ Writer; Seeker }
type ReadWriteCloser interface{ Reader; Writer; Closer }
type ReadSeekCloser interface{ Reader; Seeker; Closer }
type ReadWriteSeeker interface{ Reader; Writer; Seeker }
type ByteScanner interface{ ByteReader; UnreadByte() error }
type RuneScanner interface{ RuneReader; UnreadRune() error }
