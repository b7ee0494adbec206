package disk

type writer struct{}

func (writer) Put(name string, data []uint8) {}

type Disk struct{ writer } // implements: store.go::Store

func (d *Disk) Get(name string) ([]byte, error) { return nil, nil } // overrides: store.go::Getter.Get

func (d *Disk) Sync() error { return nil }

type Frozen struct{} // implements: store.go::Getter

func (Frozen) Get(string) ([]byte, error) { return nil, nil }

type Counter struct{}

func (Counter) Get(slot int) ([]byte, error) { return nil, nil }
