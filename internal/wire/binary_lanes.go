package wire

// RiderLanes is how many lanes the riders are dealt into for datagrams. Each is a binary stream
// of its own, so a lane that is lost holds up no other. Lane 0 has the rest of each update.
const RiderLanes = 8

// LaneFrames is one frame for each lane, as a Message. Only the datagram layer can send it.
type LaneFrames struct {
	// Settings is set if a snapshot starts here.
	Settings *Settings
	Frames   [1 + RiderLanes][]byte
}

// Lanes is a Stream for clients on datagrams.
type Lanes struct {
	streams [1 + RiderLanes]Stream
	players [1 + RiderLanes][]*Moving
}

// NewLanes returns lanes that start after the latest update, with a snapshot.
func (e *Encoder) NewLanes() *Lanes {
	l := new(Lanes)
	for i := range l.streams {
		l.streams[i] = *e.NewStream()
	}
	return l
}

// Deal fills frames with the settings and the messages that the codec carries, on the terms
// of Stream.Append.
func (l *Lanes) Deal(to *LaneFrames, messages ...Message) {
	to.Settings = nil
	for i := range to.Frames {
		to.Frames[i] = to.Frames[i][:0]
	}
	for _, message := range messages {
		switch m := message.(type) {
		case *Settings:
			to.Settings = m
			for lane := range l.streams {
				l.write(to, lane, m)
			}
		case *Spawn:
			l.write(to, laneOf(m.Player.ID), m)
		case *Death:
			l.write(to, laneOf(m.Player.ID), m)
		case *Update:
			l.dealUpdate(to, m)
		case *Items:
			l.write(to, 0, m)
		}
	}
}

func (l *Lanes) dealUpdate(to *LaneFrames, update *Update) {
	for lane := range l.players {
		l.players[lane] = l.players[lane][:0]
	}
	for _, p := range update.Players {
		lane := laneOf(p.ID)
		l.players[lane] = append(l.players[lane], p)
	}

	part := *update
	part.Players = nil
	l.write(to, 0, &part)
	part = Update{Tick: update.Tick}
	for lane := 1; lane <= RiderLanes; lane++ {
		part.Players = l.players[lane]
		l.write(to, lane, &part)
	}
}

func (l *Lanes) write(to *LaneFrames, lane int, message Message) {
	to.Frames[lane] = l.streams[lane].Append(to.Frames[lane], message)
}

func laneOf(id string) int {
	sum := 0
	for i := max(0, len(id)-4); i < len(id); i++ {
		sum = 3*sum + int(id[i])
	}
	return 1 + sum%RiderLanes
}
