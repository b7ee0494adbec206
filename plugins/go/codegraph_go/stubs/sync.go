package sync

type Locker interface{ Lock(); Unlock() }

type Mutex struct{}

func (*Mutex) Lock()
func (*Mutex) Unlock()

type RWMutex struct{}

func (*RWMutex) Lock()
func (*RWMutex) Unlock()
func (*RWMutex) RLock()
func (*RWMutex) RUnlock()

func OnceValue[T any](f func() T) func() T
func OnceValues[A, B any](f func() (A, B)) func() (A, B)
