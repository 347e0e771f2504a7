package main

import (
	"bytes"
	"encoding/json"
	"testing"
	"unsafe"

	"tronio/ecs"
	"tronio/internal/measure/scenario"
	"tronio/internal/play/local"
	"tronio/internal/play/predict"
	"tronio/internal/play/replay"
	"tronio/internal/wire"
	"tronio/internal/wire/datagram"
	"tronio/systems"
	"tronio/systems/builtin"
)

// These call the exports as the page does. The browser tests run the built file.

func write(text string) { copy(unsafe.Slice((*byte)(reserve(uint32(len(text)))), len(text)), text) }

func read[T any](t *testing.T, length uint32) (value T) {
	t.Helper()
	if err := json.Unmarshal(unsafe.Slice((*byte)(output()), length), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// loadAfresh forgets what earlier tests have left, as a new load of the page does.
func loadAfresh() {
	recorder = replay.NewRecorder()
	connect()
}

// page joins a practice room to the predictor.
type page struct {
	t   *testing.T
	now float64
}

func openPractice(t *testing.T) *page {
	p := &page{t: t, now: 1000}
	loadAfresh()
	practiceOpen(1, p.now)
	return p
}

func (p *page) hear(length uint32) {
	for _, message := range read[[]json.RawMessage](p.t, length) {
		write(string(message))
		receive(0, p.now)
		if asksForResync() || bytes.HasPrefix(message, []byte(`{"type":"error"`)) {
			p.t.Fatalf("%s did not fit", message)
		}
	}
}

func (p *page) say(message string, waitMs float64) {
	write(message)
	send(p.now)
	p.hear(practiceSend())
	for end := p.now + waitMs; p.now < end; p.now += 10 {
		p.hear(practiceRun(p.now))
	}
}

func TestPracticeTakesSeatsAndTeams(t *testing.T) {
	p := openPractice(t)
	p.say(`{"type":"login","name":"Ada","device":"secret"}`, 100)
	p.say(`{"type":"seat","name":"Bo","shape":"dart"}`, 100)
	p.say(`{"type":"configure","settings":{"teams":2}}`, 100)
	p.say(`{"type":"team","team":2}`, 0)
	p.say(`{"type":"team","team":2,"seat":1}`, 0)
	p.say(`{"type":"start"}`, 3200)
	p.say(`{"type":"ping","time":4500}`, 0)
	p.say(`{"type":"action","action":"jump","seat":1}`, 0)

	second := predictor.Seats[1]
	if !predictor.Mates(predictor.Me, second) || predictor.Rider(second).Name != "Bo" {
		t.Fatalf("the seats are %q", predictor.Seats)
	}
	for _, pose := range predictor.Poses(ahead(p.now)) {
		if jumps := pose.Powers != nil && pose.Powers.Tick("jumpUntil") != 0; jumps != (pose.ID == second) {
			t.Errorf("%+v", pose)
		}
	}
	p.say(`{"type":"logout","seat":1}`, 100)
	if predictor.Rider(second) != nil || predictor.Rider(predictor.Me) == nil {
		t.Error("logging the second seat out has not taken just that rider")
	}
}

func TestPracticeRoomFeedsThePredictor(t *testing.T) {
	p := openPractice(t)
	p.say(`{"type":"login","name":"Ada"}`, 100)
	p.say(`{"type":"configure","settings":{"mode":"snake","bots":5}}`, 0)
	p.say(`{"type":"start"}`, 1100)
	if ahead(p.now) != -1 {
		t.Error("the clock is known before a pong")
	}
	p.say(`{"type":"ping","time":2200}`, 0)
	p.say(`{"type":"action","action":"dash"}`, 0)
	if stamped() <= ahead(p.now) || stamped() > 80 {
		t.Errorf("an input on tick %g is for %g", ahead(p.now), stamped())
	}
	riders := predictor.Poses(ahead(p.now))
	if len(riders) != 6 || riders[0].Powers.Tick("dashUntil") == 0 || len(read[predict.Stats](t, stats()).Checks) != 1 {
		t.Errorf("%+v", riders)
	}
	before := predictor.Tick
	p.hear(practiceRun(p.now + 60_000))
	if predictor.Tick > before+local.MaxCatchUp+2 {
		t.Errorf("a hidden tab ran from tick %d to %d", before, predictor.Tick)
	}
}

func TestPracticeOnFootTakesAThrottleAndStampsAnAttack(t *testing.T) {
	p := openPractice(t)
	p.say(`{"type":"login","name":"Ada"}`, 100)
	p.say(`{"type":"configure","settings":{"mode":"knockout","bots":1}}`, 0)
	p.say(`{"type":"start"}`, 3200)
	p.say(`{"type":"ping","time":4300}`, 0)
	p.say(`{"type":"update","player":{"angle":0,"throttle":0.2}}`, 200)
	p.say(`{"type":"action","action":"heavy"}`, 0)
	if behind := stampedBehind(); behind == 0 || float64(behind) != stamped()-float64(predictor.Tick) {
		t.Errorf("an attack for tick %g is %d behind tick %d", stamped(), behind, predictor.Tick)
	}
	p.say(`{"type":"ping","time":4500}`, 100)
	if powers := predictor.Rider(predictor.Me).Powers; powers.Get("throttle").Number != 51 || powers.Tick("smashUntil") == 0 {
		t.Errorf("the room has given it %v", powers)
	}

	focus(-20, -20, -10, -10)
	riders := predictor.Poses(ahead(p.now))
	if len(riders) != 2 || riders[0].Powers == nil || riders[1].Powers == nil {
		t.Errorf("out of focus, the riders are %+v", riders)
	}
}

func TestInputsGoBinaryOnceTheServerDoes(t *testing.T) {
	loadAfresh()
	for _, version := range []uint32{0, binaryVersion()} {
		settings, _ := json.Marshal(wire.Settings{Type: wire.TypeSettings, Rules: wire.Rules{About: wire.About{Binary: int(version)}}})
		write(string(settings))
		receive(0, 0)
		write(`{"type":"action","action":"jump"}`)
		if send(0) != int32(min(version, 1)) {
			t.Errorf("version %d", version)
		}
	}
}

func TestPracticeListsTheBuiltInModes(t *testing.T) {
	if got := read[[]systems.Catalog](t, modes()); len(got) != len(builtin.Modes()) || got[0].Rule(systems.Ghosts.Name) == nil {
		t.Errorf("%+v", got)
	}
}

func TestHashesCoverEveryScenario(t *testing.T) {
	if got := read[map[string]string](t, hashes()); len(got) != len(scenario.Names(builtin.Modes())) {
		t.Error(got)
	}
}

func TestWhatIsReceivedCanBeWatchedAgain(t *testing.T) {
	type opened struct {
		Info  *replay.Info
		Error string
	}
	loadAfresh()
	setEpoch(1e12)
	practiceOpen(2, 0)
	for now := 0.0; now < 3000; now += 100 {
		if request := map[float64]string{0: `{"type":"login"}`, 100: `{"type":"start"}`}[now]; request != "" {
			write(request)
			practiceSend()
		}
		for _, message := range read[[]json.RawMessage](t, practiceRun(now)) {
			write(string(message))
			receive(0, now)
		}
	}
	write("somebody")
	recordCamera()
	recordStop()
	pieces := read[[]replay.Piece](t, recordTake())
	piece := pieces[len(pieces)-1]
	write(string(piece.Bytes))
	if got := read[opened](t, replayOpen()); got.Info == nil || !got.Info.Complete || got.Info.RecordedAt != 1e12+100 || read[opened](t, replayRecent()).Info == nil {
		t.Fatalf("%+v", got.Info)
	}
	if n := len(read[[]any](t, replaySeek(100))); n != 8 {
		t.Errorf("%d messages for a login, settings, camera, room and four riders", n)
	}
	if updates := read[[]wire.Update](t, replayRead(103)); len(updates) != 3 || updates[0].Tick != 100 || len(read[[]any](t, replayRead(103))) != 0 {
		t.Errorf("%+v", updates)
	}
	write("hello")
	if read[opened](t, replayOpen()).Error == "" {
		t.Error("any text is a replay")
	}
}

// echo is the server's end of a data channel.
type echo struct{}

func (echo) Datagram(packet []byte)      { write(string(packet)); receiveDatagram(0) }
func (echo) Reliable(packet []byte) bool { write(string(packet)); receive(1, 0); return true }

func TestDatagramsCarryInputsOnceTheServerHasStartedOnThem(t *testing.T) {
	loadAfresh()
	datagramsOpen(7)
	server := datagram.NewServer(0)
	var actions int
	exchange := func(now float64) int {
		var messages []any // A message that is no update is an extra.
		if length := poll(now); length > 0 {
			messages = read[[]any](t, length)
		}
		var due outgoing
		if length := flush(now); length > 0 {
			due = read[outgoing](t, length)
		}
		for _, packet := range due.Datagrams {
			server.Receive(packet, false, now, func(request wire.Request) {
				if request.Seat == 3 {
					actions++
				}
			})
		}
		server.Flush(now, echo{})
		return len(messages)
	}
	exchange(100)
	var snapshot wire.LaneFrames
	new(wire.Encoder).NewLanes().Deal(&snapshot, &wire.Settings{Type: wire.TypeSettings, Rules: wire.Rules{Settings: ecs.Classic()}})
	server.Take([]wire.Message{&snapshot})
	if n := exchange(200) + exchange(300); n != 1 {
		t.Errorf("%d messages for one", n)
	}
	write(`{"type":"action","action":"jump","seat":3}`)
	if taken := send(400); taken != -1 || exchange(400) != 0 || actions != 1 || !read[datagram.Status](t, datagramStatus()).Up {
		t.Errorf("send gave %d, and %d actions came", taken, actions)
	}
}
