package budget

import (
	"net/netip"
	"sync"
)

// Quota limits how many of something each address holds at once.
type Quota struct {
	most int

	mu   sync.Mutex
	held map[netip.Prefix]int
}

// NewQuota returns one that lets each address hold so many.
func NewQuota(most int) *Quota { return &Quota{most: most, held: map[netip.Prefix]int{}} }

// Full reports whether Take would refuse now.
func (q *Quota) Full(address netip.Prefix) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return address.IsValid() && q.held[address] >= q.most
}

// Take reports whether the address may have one more. If so, call Return when that has gone.
func (q *Quota) Take(address netip.Prefix) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if address.IsValid() && q.held[address] >= q.most {
		return false
	}
	q.held[address]++
	return true
}

// Return undoes one Take.
func (q *Quota) Return(address netip.Prefix) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.held[address]--
	if q.held[address] == 0 {
		delete(q.held, address)
	}
}
