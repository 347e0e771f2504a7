package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"tronio/ecs"
	"tronio/internal/play/replay"
	"tronio/internal/text"
)

type replayCommands struct {
	Info replayInfoCommand `cmd:"" help:"Print a replay's title, players, rounds and kills."`
}

type replayInfoCommand struct {
	File string `arg:"" help:"A .tron file."`
	JSON bool   `help:"Print the result as JSON."`
}

func (r *replayInfoCommand) Run(c console) error {
	file, err := os.Open(r.File)
	if err != nil {
		return err
	}
	defer file.Close()
	// A file that is larger still unpacks past the limit, or is no replay.
	data, err := io.ReadAll(io.LimitReader(file, 2*replay.MaxBytes))
	if err != nil {
		return err
	}
	player, err := replay.Open(data)
	if err != nil {
		return fmt.Errorf("%s: %w", r.File, err)
	}
	if !player.Info.Complete {
		_, _ = fmt.Fprintln(c.log, "This replay is cut short or damaged, and plays only as far as shown.") // the result says so too
	}
	return c.print(replayInfo{player.Info}, r.JSON)
}

type replayInfo struct{ *replay.Info }

// causeOf says who or what made a kill, given the players' names by ID.
func causeOf(kill replay.Marker, names map[string]string) string {
	switch {
	case kill.KillerID == "" && kill.Blast:
		return "a blast"
	case kill.KillerID == "":
		return "the border"
	case kill.KillerID == kill.PlayerID:
		return "themselves"
	}
	return cmp.Or(names[kill.KillerID], "somebody out of view")
}

func (info replayInfo) String() string {
	safe := func(s string) string { return text.Clean(s, 32, 256) } // a file's words are bound for a terminal
	clock := func(tick int64) string {
		seconds := (tick - info.FirstTick) / ecs.TickRate
		return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
	}
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	row := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format+"\n", args...) } // into memory
	if title := text.Clean(info.Title, 80, 256); title != "" {
		row("Title: %s", title)
	}
	row("A %s %s of %s, recorded by %s on %s", safe(info.Mode), safe(info.Kind), clock(info.LastTick), cmp.Or(safe(info.Name), "a spectator"),
		time.UnixMilli(info.RecordedAt).Format("2006-01-02 at 15:04"))
	if info.Winner != "" {
		row("%s won.", safe(info.Winner))
	}
	names := map[string]string{}
	row("\nplayer\twins\tkills\tdeaths")
	for _, p := range info.Players {
		names[p.ID] = safe(p.Name)
		if p.Bot {
			names[p.ID] += " (bot)"
		}
		row("%s\t%d\t%d\t%d", names[p.ID], p.Wins, p.Kills, p.Deaths)
	}
	if len(info.Rounds) > 0 {
		row("\nround\tfrom\tto\twinner")
	}
	for _, round := range info.Rounds {
		row("%d\t%s\t%s\t%s", round.Number, clock(round.Tick), clock(round.EndTick), cmp.Or(names[round.WinnerID], "nobody"))
	}
	row("\ntime\tcrashed\tby")
	for _, m := range info.Markers {
		if m.Kind == "kill" {
			row("%s\t%s\t%s", clock(m.Tick), names[m.PlayerID], causeOf(m, names))
		}
	}
	_ = table.Flush()
	return out.String()
}
