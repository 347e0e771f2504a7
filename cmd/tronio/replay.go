package main

import (
	"fmt"
	"io"
	"os"

	"tronio/internal/play/replay"
)

type replayCommands struct {
	Info replayInfoCommand `cmd:"" help:"Print a replay's title, players, result, standings, rounds and kills."`
}

type replayInfoCommand struct {
	File string `arg:"" help:"A .tron file."`
	JSON bool   `help:"Print the result as JSON."`
}

func (r *replayInfoCommand) Run(c streams) error {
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
		_, _ = fmt.Fprintln(c.log, "This replay is cut short or damaged, and plays only as far as shown.") // The result says so too, so a failed write loses nothing.
	}
	return c.print(replayInfo{player.Info}, r.JSON)
}
