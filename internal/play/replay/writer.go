package replay

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"hash/crc32"
	"slices"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
)

const (
	// snapshotTicks is the time between snapshots. A seek decodes up to that much.
	snapshotTicks = 6 * ecs.TickRate
	// recentTicks is how much of the past Recorder.Recent has at least.
	recentTicks = 5 * ecs.TickRate
)

// writer makes one file. Whichever codec the messages came in, it stores the binary one.
type writer struct {
	info    *Info
	encoder wire.Encoder
	stream  *wire.Stream
	frame   []byte // This is the frame of the update under way.

	firstRoom *wire.Room // This is the room as it was at the start.
	firstTick int64
	resumed   bool // The file begins with an interrupted recording.

	about    []byte // This is the file's first record.
	catalog  []byte // This is the record of the latest catalog.
	records  []byte // These start at the snapshot before the latest, and have a catalog ahead of each snapshot.
	latest   int    // This is the offset in records of the latest snapshot's catalog.
	latestAt int64  // This is the latest snapshot's tick.
	waiting  []byte // These records have not been taken yet.
	size     int    // This counts the bytes of all the file's records.
	workFrom int    // This was the scene's work at the start.

	packer *flate.Writer // It is made by the first take, as it needs a megabyte.
	out    bytes.Buffer
	sum    uint32 // This is the CRC-32 of all that has been taken.
}

// newWriter starts from a scene, right after an update.
func newWriter(about About, from *scene, update *wire.Update) *writer {
	w := &writer{
		info: newInfo(about, version), about: aboutRecord(about), catalog: catalogRecord(&from.Rules.Catalog),
		firstRoom: from.room, firstTick: update.Tick, workFrom: from.work,
	}
	w.waiting = slices.Concat(w.about, w.catalog)
	w.size = len(w.waiting)
	w.encoder.StartAt(update)
	for _, message := range from.snapshot() {
		w.encoder.Observe(message)
		w.info.note(message)
	}
	w.stream = w.encoder.NewStream()
	w.snapshot(from)
	return w
}

// write takes the next message, which the scene has had too.
func (w *writer) write(message wire.Message, now *scene) {
	w.encoder.Observe(message)
	w.info.note(message)
	before := len(w.records)
	if settings, ok := message.(*wire.Settings); ok {
		w.writeCatalog(&settings.Rules.Catalog)
	}
	w.records = w.encode(w.records, message)
	if _, ok := message.(*wire.Update); ok {
		w.records = w.endFrame(w.records)
	}
	w.added(before)
	if update, ok := message.(*wire.Update); ok && update.Tick-w.latestAt >= snapshotTicks {
		w.snapshot(now)
	}
}

// writeCatalog stores a catalog only if it has changed, since it takes more bytes than most snapshots do.
func (w *writer) writeCatalog(catalog *systems.Catalog) {
	if record := catalogRecord(catalog); !bytes.Equal(record, w.catalog) {
		w.catalog = record
		w.records = append(w.records, record...)
	}
}

// added accounts for the records from an offset on.
func (w *writer) added(from int) {
	w.waiting = append(w.waiting, w.records[from:]...)
	w.size += len(w.records) - from
}

func (w *writer) encode(records []byte, message wire.Message) []byte {
	switch m := message.(type) {
	case *Camera:
		return appendRecord(records, recordCamera, []byte(m.ID))
	case *Orbit:
		return appendRecord(records, recordOrbit, m.body())
	}
	if !wire.Carries(message) {
		records = appendRecord(w.endFrame(records), recordText, textOf(message))
	}
	w.frame = w.stream.Append(w.frame, message)
	return records
}

// textOf returns the body of a message's text record.
func textOf(message wire.Message) []byte {
	if settings, ok := message.(*wire.Settings); ok {
		bare := *settings
		bare.Rules.Catalog = systems.Catalog{}
		message = &bare
	}
	text, _ := json.Marshal(message) // It came from JSON.
	return text
}

func (w *writer) endFrame(records []byte) []byte {
	if len(w.frame) > 0 {
		records = appendRecord(records, recordFrame, w.frame)
		w.frame = w.frame[:0]
	}
	return records
}

func (w *writer) snapshot(of *scene) {
	var body []byte
	for _, message := range of.snapshot() {
		body = w.encode(body, message)
	}
	body = w.endFrame(body)

	w.records = w.records[w.latest:]
	w.latest = len(w.records)
	w.latestAt = of.Tick
	// This copy of the catalog is for recent, which may start here. The file has one already.
	w.records = append(w.records, w.catalog...)
	w.records = appendRecord(w.records, recordSnapshot, body)
	w.added(w.latest + len(w.catalog))
}

// take returns the file's next bytes, with which it plays up to the latest update.
// Nothing here can fail, as it all goes to memory.
func (w *writer) take(last bool) []byte {
	if w.packer == nil {
		w.out.WriteString(header)
		w.packer, _ = flate.NewWriter(&w.out, flate.DefaultCompression)
	}
	_, _ = w.packer.Write(w.waiting)
	w.waiting = nil
	if last {
		_, _ = w.packer.Write(appendRecord(nil, recordEnd, nil))
		_ = w.packer.Close()
	} else {
		_ = w.packer.Flush()
	}

	piece := bytes.Clone(w.out.Next(w.out.Len()))
	w.sum = crc32.Update(w.sum, crc32.IEEETable, piece)
	if last {
		piece = append(piece, footer{}.encode(w.sum)...)
	}
	return piece
}

// recent returns records that play the last few seconds.
func (w *writer) recent() []byte {
	records := w.records
	if w.info.LastTick-w.latestAt >= recentTicks {
		records = records[w.latest:]
	}
	return appendRecord(append(bytes.Clone(w.about), records...), recordEnd, nil)
}
