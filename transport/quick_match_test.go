package transport

import (
	"testing"

	"tronio/internal/wire"
)

func TestQuickMatchIsOfTheModeThatIsAskedFor(t *testing.T) {
	onPipes(t, Config{}, func(t *testing.T, s *site) {
		rooms := map[string]string{}
		for query, want := range map[string]string{
			"quick=1": "party", "quick=1&mode=party": "party", "quick=1&mode=knockout": "knockout", "quick=1&mode=KnockOut": "knockout",
		} {
			name := s.browser(query, home).enter(query).roomName()
			got, _ := s.rooms.find(name).describe()
			if got.Mode != want || got.MaxPlayers != 8 {
				t.Errorf("%s leads to %+v", query, got)
			}
			rooms[name] = got.Mode
		}
		if len(rooms) != 2 {
			t.Errorf("people have not met: %v", rooms)
		}
		s.browser("eve", away).isRefused(wire.RoomNotFound, "quick=1&mode=snake")
		s.browser("eve", away).isRefused(wire.RoomNotFound, "quick=1&mode=chess")
	})
}
