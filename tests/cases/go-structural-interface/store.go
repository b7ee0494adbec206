package app

type Getter interface {
	Get(key string) ([]byte, error)
}

type Store interface {
	Getter // embeds: store.go::Getter
	Put(key string, value []byte)
}

func Load(g Getter, s Store) {
	g.Get("a")      // calls: store.go::Getter.Get; possible: disk/disk.go::Disk.Get; possible: disk/disk.go::Frozen.Get; never: disk/disk.go::Counter.Get
	s.Get("a")      // calls: store.go::Getter.Get; possible: disk/disk.go::Disk.Get; never: disk/disk.go::Frozen.Get
	s.Put("a", nil) // possible: disk/disk.go::writer.Put
}

func Flush(s any) {
	if f, ok := s.(interface{ Sync() error }); ok {
		f.Sync() // calls: store.go::Flush.interface.Sync; possible: disk/disk.go::Disk.Sync
	}
}
