package datafile

import (
	"encoding/binary"
	"hash/crc32"
	"time"
)

// version is that of the file's layout. Every later one must keep the entry that names it as it is.
const version = 1

// The buckets of the file. Each value in them is an entry's sealed form.
const roomsBucket, recordsBucket, metaBucket = "rooms", "records", "meta"

var (
	// These hold decimal numbers: the version, and the sum of the checksums of all rooms and records.
	// The sum shows an entry that is missing.
	versionPlace = place{metaBucket, "version"}
	sumPlace     = place{metaBucket, "sum"}

	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

// A sealed entry is a CRC-32C, the time of writing in Unix milliseconds, and the value. Numbers are
// big-endian. The checksum covers the entry's place and all that follows it, since bbolt checks no data.
const checksumBytes, headerBytes = 4, 12

// place is where an entry is in the file.
type place struct{ bucket, key string }

// entry is a value as the file has it. The zero entry stands for none.
type entry struct {
	sealed   []byte
	revision uint64 // This is not in the file, since nobody holds one over a restart.
}

func (p place) seal(value []byte) entry {
	sealed := make([]byte, checksumBytes, headerBytes+len(value))
	sealed = binary.BigEndian.AppendUint64(sealed, uint64(time.Now().UnixMilli()))
	sealed = append(sealed, value...)
	binary.BigEndian.PutUint32(sealed, p.checksumOf(sealed))
	return entry{sealed: sealed}
}

func (p place) checksumOf(sealed []byte) uint32 {
	ofPlace := crc32.Checksum([]byte(p.bucket+"/"+p.key), castagnoli)
	return crc32.Update(ofPlace, castagnoli, sealed[checksumBytes:])
}

func (p place) isIntact(e entry) bool {
	return len(e.sealed) >= headerBytes && e.checksum() == p.checksumOf(e.sealed)
}

func (p place) hasExpired(e entry) bool {
	if p.bucket != roomsBucket || e.sealed == nil {
		return false
	}
	written := time.UnixMilli(int64(binary.BigEndian.Uint64(e.sealed[checksumBytes:])))
	return time.Since(written) >= RoomTTL
}

func (e entry) checksum() uint32 {
	if e.sealed == nil {
		return 0
	}
	return binary.BigEndian.Uint32(e.sealed)
}

func (e entry) value() []byte { return e.sealed[headerBytes:] }
