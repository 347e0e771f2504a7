package terminal

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"tronio/ecs"
	"tronio/internal/wire"
	"tronio/systems"
	"tronio/transport"
)

// asGhost makes the own rider of an update a ghost.
const asGhost = `,"state":"dead","gap":true`

// teamResult is a room after a match of two teams, whose host has dropped. The own player is "me".
const teamResult = `{"type":"room","code":"K7QXM","mode":"party","phase":"matchOver","maxPlayers":8,"teams":2,"scoring":"points",
	"hostId":"me","ownerId":"bo","spectators":[{"id":"tv","name":"Lounge"}],
	"members":[{"id":"bo","name":"Bo","color":"#ff8a1f","team":2},{"id":"me","name":"Ada 2","color":"#22e0ff","team":1,"connected":true}],
	"standings":[{"id":"bo","name":"Bo","points":40,"wins":2,"matches":3},{"name":"Cy","points":40,"wins":2,"matches":2},{"id":"me","name":"Ada 2","points":9,"matches":1}],
	"result":{"mode":"party","scoring":"points","target":20,"ending":"target","winnerId":"bo","winnerTeam":2,
		"sides":[{"team":2,"place":1,"points":21,"wins":4},{"team":1,"place":2,"points":12,"wins":1}],
		"players":[{"id":"bo","name":"Bo","team":2,"place":1,"points":21,"wins":4,"kills":5},
			{"id":"me","name":"Ada 2","team":1,"place":2,"points":9,"wins":1,"kills":2},{"id":"cy","name":"Cy","team":1,"place":2,"points":3,"left":true}]}}`

// readsWords is reads for a screen with its runs of blanks made one.
func (d *desk) readsWords(texts ...string) {
	d.t.Helper()
	_, screen := d.draw()
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(screen), " "), text) {
			d.t.Errorf("%q is not on the screen:\n%s", text, screen)
		}
	}
}

// sent returns the requests of a kind that wait in the outbox.
func (d *desk) sent(kind wire.Kind) []wire.Request {
	return slices.DeleteFunc(slices.Clone(d.outbox), func(r wire.Request) bool { return r.Kind != kind })
}

func TestResultLeadsToTheStandingsAndThePlayers(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Party)
	d.canvas.resize(80, 24)
	d.hear(teamResult)
	d.readsWords("Team Orange wins the match (first to 20 points)", "1 Team Orange 21 4 2 Team Cyan 12 1",
		"Bo Orange 21 4 5 away", "Ada 2 you Cyan 9 1 2 not ready", "Cy left Cyan 3 0 0")
	d.press(tcell.KeyTab, 0)
	d.readsWords("[Standings]", "1 Bo 40 2 3 1 Cy left 40 2 2 3 Ada 2 you 9 0 1")
	d.press(tcell.KeyTab, 0)
	d.readsWords("Ada 2 Cyan you host not ready Bo Orange away", "Ada 2 is the host until Bo is back.", "Watching: Lounge")
}

func TestResultStaysTheSameWhenThePlayerJoinsTheWinners(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Party)
	d.hear(strings.NewReplacer(`"team":1,"connected"`, `"team":2,"connected"`, `"mode":"party","phase"`, `"mode":"zones","phase"`).Replace(teamResult))
	d.readsWords("Team Orange wins the match", "Ada 2 you Cyan", "Next: zones.")
}

func TestFullRoomsResultFitsASmallScreenAndHasTheOwnLine(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Party)
	d.canvas.resize(80, 24)
	d.hear(teamResult)
	crowd := slices.Repeat([]wire.PlayerResult{{Name: "Somebody else", Team: 2}}, 29)
	d.news.room.Result.Players = append(crowd, d.news.room.Result.Players...)
	d.readsWords("wins the match", "Ada 2 you Cyan 9", "and 24 more", "Enter ready")
}

func TestLeaderboardOfATeamMatchOnPointsHasTheSides(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Party)
	d.hear(`{"type":"room","phase":"round","teams":2,"scoring":"points","target":20,"sides":[{"team":2,"points":7},{"team":1,"points":4}],
		"members":[{"id":"me","name":"Ada","team":1,"wins":1,"points":4},{"id":"bo","name":"Bo","team":2,"points":7}]}`)
	d.readsWords("First to 20 points Team Orange 7 Team Cyan 4 x Bo 7 2 Ada 4")
}

func TestMatesTrailIsFainterThanAnyThatKills(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Party)
	for i, id := range []string{"mate", "rival"} {
		d.hear(fmt.Sprintf(`{"type":"gamePlayerSpawn","player":{"id":%q,"color":"#22e0ff","state":"dead","walls":[200,%d,400,%[2]d]}}`, id, 100+200*i))
	}
	d.hear(`{"type":"room","phase":"round","teams":2,"members":[{"id":"me","team":1},{"id":"mate","team":1},{"id":"rival","team":2}]}`)
	if l, _ := d.draw(); l.at(300, 100) == floor || 3*l.at(300, 100).brightness() > 2*l.at(300, 300).brightness() {
		t.Errorf("a mate's wall is %06x, and a dead rival's %06x", l.at(300, 100), l.at(300, 300))
	}
}

func TestVoteAsksFirstAndLeavesTheSteeringAlone(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Party)
	const quick = `{"type":"room","phase":"round","quick":true,"votesNeeded":2,"members":[{"id":"me"},{"id":"bot","bot":true},{"id":"bo","name":"Bo"}%s]}`
	d.hear(fmt.Sprintf(quick, `,{"id":"cy","name":"Cy"}`))
	for _, key := range "yvwv" {
		d.press(tcell.KeyRune, key)
	}
	d.reads("Vote to remove Cy?")
	d.press(tcell.KeyRune, 'y')
	if votes := d.sent(wire.KindVote); len(votes) != 1 || votes[0].Target != "cy" || len(d.aims()) != 1 {
		t.Errorf("it sent %+v", d.outbox)
	}

	d.press(tcell.KeyRune, 'v')
	d.press(tcell.KeyEscape, 0)
	d.press(tcell.KeyRune, 'y')
	if len(d.sent(wire.KindVote)) != 1 || d.quitting {
		t.Errorf("after Esc it sent %+v, and quitting is %t", d.outbox, d.quitting)
	}
}

func TestGhostIsSteeredFollowedAndDropsWalls(t *testing.T) {
	t.Parallel()
	d := newDesk(t, gallery)
	d.hear(`{"type":"gamePlayerSpawn","player":{"id":"bo","name":"Bo","state":"alive"}}`)
	d.hear(`{"type":"room","phase":"round","members":[{"id":"me"},{"id":"bo","name":"Bo"}]}`)
	d.hear(`{"type":"gamePlayerDead","tick":40,"player":{"id":"me","state":"dead"}}`)
	d.hear(`{"type":"gameUpdate","tick":100,"players":[{"id":"me","x":500,"y":500` + asGhost + `},{"id":"bo","name":"Bo","state":"alive","x":90,"y":90}]}`)
	d.reads("You hit the border", "drift on as a ghost", "ghosts [F]")

	d.press(tcell.KeyTab, 0)
	d.reads("Watching Bo")
	for _, key := range "sfq" {
		d.press(tcell.KeyRune, key)
	}
	d.draw()
	if !slices.Equal(d.aims(), []ecs.Heading{down}) || len(d.sent(wire.KindAction)) != 1 || d.quitting || d.camera.centre.X < 400 {
		t.Errorf("it sent %+v, quitting is %t, and the camera is at %v", d.outbox, d.quitting, d.camera.centre)
	}
}

func TestKillPayStreaksAndGrowthAreTold(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Classic.WithEveryRule())
	d.update(`,"name":"Ada"`, `,"effects":[{"kind":"bounty","x":700,"y":600,"playerId":"me"},{"kind":"doubleKill","x":500,"y":500,"playerId":"me"}],
		"items":[{"id":1,"kind":"closing","fromX":750,"x":750,"y":750}]`)
	d.reads("+100", "Ada: Double kill", "New border")

	larger := d.world.Rules
	larger.ArenaSize += 250
	d.note([]wire.Message{&wire.Settings{Rules: larger}})
	d.reads("The arena has grown.")
}

func TestChatThatWasMissedIsShownOnce(t *testing.T) {
	t.Parallel()
	d := newDesk(t, systems.Party)
	d.hear(`{"type":"chat","name":"Bo","text":"first","number":1}`)
	d.hear(`{"type":"chatHistory","lines":[{"name":"Bo","text":"first","number":1},{"name":"Bo","text":"second","number":2}]}`)
	if _, screen := d.draw(); strings.Count(screen, "Bo: first") != 1 || !strings.Contains(screen, "Bo: second") {
		t.Error(screen)
	}
}

func TestClippedNameKeepsItsNumber(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{"Ada 2": "Ada 2", "Wilhelmina 12": "Wilh… 12", "漢字漢字 2": "漢字… 2", "Wilhelmina": "Wilhelm…"} {
		if got := clipName(name, 8); got != want {
			t.Errorf("%q is clipped to %q", name, got)
		}
	}
}

func TestFirstLifeWaitsUntilThePlayerSteers(t *testing.T) {
	t.Parallel()
	p := play(t, Options{URL: serve(t, transport.Config{ArenaSize: 4000, Options: map[string]float64{"waitTicks": ecs.Minute}}).socket()})
	p.sees("Steer to start", "you", "score 0", "RTT")
	p.types("x")
	p.until("the rider under way", func(shot picture) bool {
		return shot.alive && !waits(shot.powers) && !strings.Contains(shot.text, "Steer to start")
	})
}

func TestNamesakesPickTeamsAndHearWhoIsHost(t *testing.T) {
	t.Parallel()
	address := serve(t, transport.Config{}).room(`{"teams":3,"scoring":"points"}`)
	host := play(t, Options{URL: address, Name: "Ada"})
	host.sees("on points", "C change team")
	guest := play(t, Options{URL: address, Name: "ada"})
	guest.sees("ada 2            Orange  you")
	guest.types("c")
	host.sees("ada 2            Pink")

	host.presses(tcell.KeyEscape)
	guest.sees("ada 2 is the host now.", "you host")
}
