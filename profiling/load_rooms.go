package profiling

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tronio/internal/net/dial"
	"tronio/internal/text"
	"tronio/internal/wire"
	"tronio/internal/wire/wirejson"
)

const (
	// startLimit bounds the wait for rooms to reach a round. It covers a lobby's 15 s timer and a countdown.
	startLimit = 25 * time.Second
	// lobbyLimit is how long a lobby with no timer gets to act on the clients' requests.
	lobbyLimit = 2 * time.Second
)

// place is where one client goes.
type place struct {
	address string
	alone   bool // The room was made for this client and no other.
}

// roomMaker has what a load test needs to make rooms.
type roomMaker struct {
	settings  *wire.RoomChange // It is nil if the test makes none.
	freeSeats int              // Each room takes this many clients. It is 0 until one has been made.
}

// readRoomSettings returns nil if nothing was typed.
func readRoomSettings(typed string) (*wire.RoomChange, error) {
	if typed == "" {
		return nil, nil
	}
	// Windows' cmd leaves single quotes in place, and word processors curl all quotes.
	straightened := strings.NewReplacer("“", `"`, "”", `"`).Replace(typed)
	settings, err := wirejson.DecodeRoomChange([]byte(strings.Trim(strings.TrimSpace(straightened), `'‘’"`)))
	switch {
	case err != nil:
		return nil, wrong("RoomSettings", `must be JSON such as '{"mode":"party","bots":2}', not %.80q: %v`, typed, err)
	case len(settings.Others) > 0:
		return nil, wrong("RoomSettings", "has %q, which is neither a setting nor an option with a number, true or false", settings.Others[0])
	case settings.Locked != nil && *settings.Locked:
		return nil, wrong("RoomSettings", "cannot lock the rooms, since no client could join")
	}
	return settings, nil
}

// findPlaces returns a place for each of some clients, or fewer if the server makes no more rooms.
func (l *load) findPlaces(ctx context.Context, clients int) ([]place, error) {
	if l.rooms.settings == nil {
		return slices.Repeat([]place{{address: l.config.URL}}, clients), nil
	}
	var places []place
	for len(places) < clients {
		address, err := l.makeRoom(ctx)
		refusal, isRefusal := errors.AsType[*dial.Refusal](err)
		switch {
		case isRefusal && refusal.Code == "bad_request":
			return nil, wrong("RoomSettings", "was refused: %s", text.Clean(refusal.Message, 300, 1200))
		case isRefusal:
			l.fail(refusal.Code, err)
			return places, nil
		case err != nil:
			l.fail(connecting, err)
			return places, nil
		}
		guests := min(l.rooms.freeSeats, clients-len(places))
		places = append(places, slices.Repeat([]place{{address: address, alone: guests == 1}}, guests)...)
	}
	return places, nil
}

func (l *load) makeRoom(ctx context.Context) (address string, err error) {
	credentials := dial.Credentials{Password: l.config.Password}
	address, err = dial.CreateRoom(ctx, l.config.URL, l.rooms.settings, credentials)
	if err != nil || l.rooms.freeSeats > 0 {
		return address, err
	}
	seats, err := dial.Seats(ctx, address, credentials)
	if err != nil {
		return "", err
	}
	if bots := l.rooms.settings.Bots; bots != nil {
		seats -= *bots // A client in a bot's seat would send the bot away.
	}
	l.rooms.freeSeats = max(1, seats)
	return address, nil
}

// awaitRounds returns once every room has reached a round, or shows no sign that it will.
func (l *load) awaitRounds(ctx context.Context) {
	began := time.Now()
	isStarting := func(c *loadClient) bool {
		room := c.pilot.view()
		if room.phase == "" || room.sawRound || c.gone.Load() {
			return false
		}
		return room.leftLobby || room.hasTimer || time.Since(began) < lobbyLimit
	}
	if slices.ContainsFunc(l.clients, isStarting) {
		l.progress("starting the matches")
	}
	for slices.ContainsFunc(l.clients, isStarting) && time.Since(began) < startLimit && ctx.Err() == nil {
		time.Sleep(20 * time.Millisecond)
	}
}

// reviewRooms counts the clients' rooms, and says why if one of them has not played.
func (l *load) reviewRooms() (rooms int, failure string) {
	codes := map[string]bool{}
	var stuck roomView
	for _, c := range l.clients {
		room := c.pilot.view()
		if room.code == "" {
			continue
		}
		codes[room.code] = true
		if !room.leftLobby && !stuck.isHost { // The host knows why a start was refused.
			stuck = room
		}
	}
	if stuck.code != "" {
		why := cmp.Or(stuck.refusal, "its host did not start a match, and too few of its players were ready")
		failure = text.Clean(fmt.Sprintf("room %s never left its lobby: %s", stuck.code, why), 300, 1200)
	}
	return len(codes), failure
}
