package main

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"tronio/internal/play/replay"
	"tronio/internal/wire"
)

const partyReplay = "../../internal/play/replay/testdata/v1-party.tron"

func TestReplayInfoListsPlayersRoundsAndKills(t *testing.T) {
	if err := result(t, "replay info --json "+partyReplay, "mode seconds complete players rounds markers winner"); err != nil {
		t.Error(err)
	}
	var out strings.Builder
	if err := run(t.Context(), []string{"replay", "info", partyReplay}, streams{&out, io.Discard}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"A party match of", "recorded by <b>Ada", "(bot)", "\n2 ", "the border"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestReplayInfoReadsEverySample(t *testing.T) {
	files, _ := filepath.Glob("../../internal/play/replay/testdata/v2-*.tron")
	if len(files) == 0 {
		t.Fatal("there are no samples")
	}
	for _, file := range files {
		var out, log strings.Builder
		if err := run(t.Context(), []string{"replay", "info", file}, streams{&out, &log}); err != nil {
			t.Fatal(err)
		}
		mode := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(file), "v2-"), ".tron")
		if !strings.HasPrefix(out.String(), "A "+mode+" ") || log.Len() > 0 {
			t.Errorf("%s: %s%s", file, &log, &out)
		}
	}
}

func TestReplayInfoDoesNotBlameTheBorderForABlastThatNobodyOwns(t *testing.T) {
	info := &replay.Info{Markers: []replay.Marker{{Kind: "kill", PlayerID: "a", Blast: true}}}
	if text := (replayInfo{info}).String(); !strings.Contains(text, "a blast") {
		t.Error(text)
	}
}

func TestReplayInfoSpeaksOfFallsOnFoot(t *testing.T) {
	info := &replay.Info{OnFoot: true, Markers: []replay.Marker{{Kind: "kill", PlayerID: "a"}}}
	if text := (replayInfo{info}).String(); !strings.Contains(text, "fell  knocked out by") || !strings.HasSuffix(text, "nobody\n") {
		t.Error(text)
	}
}

func TestReplayInfoShowsTheTitle(t *testing.T) {
	const titled = "../../internal/play/replay/testdata/v1-titled.tron"
	var out strings.Builder
	if err := run(t.Context(), []string{"replay", "info", titled}, streams{&out, io.Discard}); err != nil {
		t.Fatal(err)
	}
	if want := "Title: <i>Zoë’s</i> 100% final\nA party match"; !strings.HasPrefix(out.String(), want) {
		t.Errorf("no %q at the start of\n%s", want, &out)
	}
	if err := result(t, "replay info --json "+titled, "title"); err != nil {
		t.Error(err)
	}
}

func TestReplayInfoNamesTheFileAndTheCause(t *testing.T) {
	for file, want := range map[string]string{"main.go": "main.go: the file is not a Tron.io replay", "gone.tron": "gone.tron", ".": "directory"} {
		if got := refusal(t, "replay info "+file); !strings.Contains(got, want) {
			t.Errorf("%s: %s", file, got)
		}
	}
}

func TestNamesInAReplayCannotSteerTheTerminal(t *testing.T) {
	const name = "a\x1b[2J\u009b\tb"
	info := &replay.Info{Title: name, Summary: replay.Summary{Mode: name, Name: name, Winner: name}, Players: []*replay.Person{{Name: name}}}
	info.Standings = []wire.Standing{{Name: name}}
	unfinished := replayInfo{info}.String()
	info.Result = &wire.Result{Scoring: name, Players: []wire.PlayerResult{{Name: name}}}
	if text := unfinished + (replayInfo{info}).String(); strings.ContainsAny(text, "\x1b\u009b") {
		t.Errorf("%q", text)
	}
}

func TestReplayInfoShowsTeamsPointsTheResultAndTheStandings(t *testing.T) {
	info := &replay.Info{
		Summary: replay.Summary{Winner: "Team Orange"},
		Rounds:  []replay.Round{{Number: 1, EndTick: 600, WinnerTeam: 2}},
		Result: &wire.Result{
			Scoring: wire.ByPoints, Target: 20,
			Sides: []wire.Side{{Team: 2, Place: 1, Points: 21, Wins: 4}, {Team: 1, Place: 2, Points: 9, Wins: 1}},
			Players: []wire.PlayerResult{
				{Name: "Ada", Team: 2, Place: 1, Points: 21, Wins: 4, Kills: 5},
				{Name: "Ada 2", Team: 1, Place: 2, Points: 9, Wins: 1, Kills: 2, Left: true},
			},
		},
		Standings: []wire.Standing{{Name: "Prism", Bot: true, Points: 40, Wins: 2, Matches: 3}},
	}
	const want = `First to 20 points. Team Orange won.

place  team    points  wins
1      Orange  21      4
2      Cyan    9       1

place  player        team    points  wins  kills  deaths
1      Ada           Orange  21      4     5      0
2      Ada 2 (left)  Cyan    9       1     2      0

standings    points  won  matches
Prism (bot)  40      2    3

round  from  to    winner
1      0:00  0:10  Team Orange
`
	if _, got, _ := strings.Cut(replayInfo{info}.String(), "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
}
