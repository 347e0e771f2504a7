package transport

import (
	"net/http"
	"reflect"
	"testing"

	"tronio/internal/wire"
)

func TestTeamMatchEndsInTheSameResultForTheAPIAndTheHooks(t *testing.T) {
	ended := make(chan Results, 1)
	hooks := Hooks{MatchEnded: func(_ *Room, results Results) { ended <- results }}
	onPipes(t, Config{Hooks: hooks}, func(t *testing.T, s *site) {
		code := s.create(`{"teams":2,"scoring":"points","bots":3,"public":true}`)
		if before, _ := call[wire.Summary](s, http.MethodGet, "/api/rooms/"+code, ""); before.Result != nil {
			t.Errorf("a new room has %+v", before.Result)
		}
		host := s.enter(code, `"name":"Ada"`)
		for host.send(`{"type":"start"}`); (<-host.inbox).Phase != "matchOver"; {
			continue
		}
		summary, _ := call[wire.Summary](s, http.MethodGet, "/api/rooms/"+code, "")
		record := summary.Result
		if record == nil || record.Scoring != "points" || len(record.Players) != 4 || record.WinnerTeam == 0 {
			t.Fatalf("the result is %+v", record)
		}
		if listed, _ := call[[]wire.Summary](s, http.MethodGet, "/api/rooms", ""); len(listed) != 1 || listed[0].Result != nil {
			t.Errorf("the list is %+v", listed)
		}

		results := <-ended
		best := record.Sides[0]
		if results.WinnerTeam != record.WinnerTeam || results.Teams[0] != (Team{best.Team, 1, int(best.Points), int(best.Wins)}) {
			t.Errorf("the hook got %+v for %+v", results, record)
		}
		points := map[string]int{}
		for i, line := range record.Players {
			points[line.ID] = int(line.Points)
			got := results.Places[i]
			if got.ID != line.ID || got.Place != line.Place || got.Team != line.Team || got.Points != points[line.ID] || got.Won != (line.Place == 1) {
				t.Errorf("the hook got %+v for %+v", got, line)
			}
		}
		for _, player := range results.Players {
			if player.Points != points[player.ID] || player.Team == 0 {
				t.Errorf("a seat is %+v", player)
			}
		}
		standings := s.rooms.find(code).handle.Standings()
		if len(standings) != 4 || standings[0].Points != points[standings[0].PlayerID] || !reflect.DeepEqual(standings, results.Standings) {
			t.Errorf("the standings are %+v, and the hook got %+v", standings, results.Standings)
		}
	})
}
