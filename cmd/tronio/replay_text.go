package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"tronio/ecs"
	"tronio/internal/play/replay"
	"tronio/internal/text"
	"tronio/internal/wire"
)

// replayInfo is what "replay info" prints.
type replayInfo struct{ *replay.Info }

func (info replayInfo) String() string {
	var out strings.Builder
	out.WriteString(info.heading())
	for _, rows := range [][][]any{info.teams(), info.result(), info.players(), info.standings(), info.rounds(), info.crashes()} {
		if len(rows) > 1 { // The first row names the columns.
			out.WriteString("\n" + aligned(rows))
		}
	}
	return out.String()
}

func (info replayInfo) heading() string {
	var out strings.Builder
	if title := text.Clean(info.Title, 80, 256); title != "" {
		fmt.Fprintf(&out, "Title: %s\n", title)
	}
	fmt.Fprintf(&out, "A %s %s of %s, recorded by %s on %s\n", printable(info.Mode), printable(info.Kind), info.clock(info.LastTick),
		cmp.Or(printable(info.Name), "a spectator"), time.UnixMilli(info.RecordedAt).Format("2006-01-02 at 15:04"))
	if info.Result != nil {
		fmt.Fprintf(&out, "First to %s. ", wire.Goal(info.Result.Scoring, info.Result.Target))
	}
	if info.Winner != "" {
		fmt.Fprintf(&out, "%s won.\n", printable(info.Winner))
	} else if info.Result != nil {
		out.WriteString("Nobody won.\n")
	}
	return out.String()
}

func (info replayInfo) teams() [][]any {
	if info.Result == nil {
		return nil
	}
	rows := [][]any{{"place", "team", "points", "wins"}}
	for _, side := range info.Result.Sides {
		rows = append(rows, []any{side.Place, wire.TeamNames[side.Team], side.Points, side.Wins})
	}
	return rows
}

func (info replayInfo) result() [][]any {
	if info.Result == nil {
		return nil
	}
	rows := [][]any{{"place", "player", "team", "points", "wins", "kills", "deaths"}}
	for _, p := range info.Result.Players {
		name := playerLabel(p.Name, p.Bot)
		if p.Left {
			name += " (left)"
		}
		deaths := 0
		if recorded := info.Player(p.ID); recorded != nil {
			deaths = recorded.Deaths
		}
		rows = append(rows, []any{p.Place, name, wire.TeamNames[p.Team], p.Points, p.Wins, p.Kills, deaths})
	}
	return withoutBlankColumns(rows)
}

// players is for a recording that has no result.
func (info replayInfo) players() [][]any {
	if info.Result != nil {
		return nil
	}
	// A life has no match points, and neither has a match of the first releases.
	hasPoints := slices.ContainsFunc(info.Players, func(p *replay.Person) bool { return p.Points > 0 })
	rows := [][]any{{"player", "team", "points", "wins", "kills", "deaths"}}
	for _, p := range info.Players {
		var points any = ""
		if hasPoints {
			points = p.Points
		}
		rows = append(rows, []any{playerLabel(p.Name, p.Bot), wire.TeamNames[p.Team], points, p.Wins, p.Kills, p.Deaths})
	}
	return withoutBlankColumns(rows)
}

func (info replayInfo) standings() [][]any {
	rows := [][]any{{"standings", "points", "won", "matches"}}
	for _, line := range info.Standings {
		rows = append(rows, []any{playerLabel(line.Name, line.Bot), line.Points, line.Wins, line.Matches})
	}
	return rows
}

func (info replayInfo) rounds() [][]any {
	rows := [][]any{{"round", "from", "to", "winner"}}
	for _, round := range info.Rounds {
		winner := cmp.Or(info.nameOf(round.WinnerID), "nobody")
		if round.WinnerTeam != 0 {
			winner = wire.TeamLabel(round.WinnerTeam)
		}
		rows = append(rows, []any{round.Number, info.clock(round.Tick), info.clock(round.EndTick), winner})
	}
	return rows
}

func (info replayInfo) crashes() [][]any {
	rows := [][]any{{"time", "crashed", "by"}}
	if info.OnFoot {
		rows[0] = []any{"time", "fell", "knocked out by"}
	}
	for _, m := range info.Markers {
		if m.Kind == "kill" {
			rows = append(rows, []any{info.clock(m.Tick), info.nameOf(m.PlayerID), info.causeOf(m)})
		}
	}
	return rows
}

// causeOf says who or what made a kill.
func (info replayInfo) causeOf(kill replay.Marker) string {
	switch {
	case kill.KillerID == "" && info.OnFoot:
		return "nobody"
	case kill.KillerID == "" && kill.Blast:
		return "a blast"
	case kill.KillerID == "":
		return "the border"
	case kill.KillerID == kill.PlayerID:
		return "themselves"
	}
	return cmp.Or(info.nameOf(kill.KillerID), "somebody out of view")
}

// nameOf returns "" for a player whom the recording does not show.
func (info replayInfo) nameOf(id string) string {
	if p := info.Player(id); p != nil {
		return playerLabel(p.Name, p.Bot)
	}
	return ""
}

func (info replayInfo) clock(tick int64) string {
	seconds := (tick - info.FirstTick) / ecs.TickRate
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// printable makes a file's words safe for a terminal.
func printable(words string) string { return text.Clean(words, 32, 256) }

func playerLabel(name string, bot bool) string {
	if bot {
		return printable(name) + " (bot)"
	}
	return printable(name)
}

// withoutBlankColumns drops the columns that have nothing under their heading.
func withoutBlankColumns(rows [][]any) [][]any {
	for column := range slices.Backward(rows[0]) {
		if slices.ContainsFunc(rows[1:], func(row []any) bool { return row[column] != "" }) {
			continue
		}
		for i := range rows {
			rows[i] = slices.Delete(rows[i], column, column+1)
		}
	}
	return rows
}

// aligned returns rows as lines of text in columns.
func aligned(rows [][]any) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		format := strings.Repeat("%v\t", len(row)-1) + "%v\n"
		_, _ = fmt.Fprintf(table, format, row...) // It goes to memory.
	}
	_ = table.Flush()
	return out.String()
}
