package compare

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"

	"tronio/ecs"
)

// turnRiderTicks makes a turn last about 3 ms. A machine's speed changes little in that time, and the
// cache that the other build has emptied costs little of it.
const turnRiderTicks = 20_000

// endOfTurn is white space, so the JSON that follows it needs no unwrapping.
const endOfTurn = '\n'

// TakingTurns returns a run's side of the turns, for profiling.ProfileConfig.Pause.
// The first answer names the core to play on, since two cores of one machine can differ by a third.
// It goes on without waiting once its input has ended.
func TakingTurns(turnTicks int, in io.Reader, out io.Writer) func(ticks int) {
	signal := []byte{endOfTurn}
	answer := make([]byte, 1)
	return func(ticks int) {
		if ticks%turnTicks != 0 {
			return
		}
		_, _ = out.Write(signal) // With nobody to read it, there is no answer either.
		if _, err := in.Read(answer); err == nil && ticks == 0 {
			moveTo(answer[0])
		}
	}
}

// runInTurns starts both builds, and lets one play at a time.
func runInTurns(ctx context.Context, a, b *Build, config Config) (pair, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	riders := max(1, config.Riders) // The runs themselves refuse a number that is out of range.
	turnTicks := ecs.TicksPerUpdate * max(1, turnRiderTicks/riders/ecs.TicksPerUpdate)
	var processes [2]*process
	for i, build := range []*Build{a, b} {
		args := append(build.arguments(config.Flags, config.Ticks), fmt.Sprint("--take-turns=", turnTicks))
		var err error
		processes[i], err = startProcess(ctx, build, args)
		if err != nil {
			return pair{}, fmt.Errorf("running %s: %w", build.Name, err)
		}
	}

	// They warm up side by side, since that is not timed.
	processes[0].awaitTurnsEnd()
	processes[1].awaitTurnsEnd()
	for core := anyCore(); processes[0].waits || processes[1].waits; {
		processes[0].takeTurn(core)
		processes[1].takeTurn(core)
	}

	first, firstErr := a.result(processes[0].finish())
	second, secondErr := b.result(processes[1].finish())
	return pair{first, second}, cmp.Or(ctx.Err(), firstErr, secondErr)
}

// process is a run that takes turns.
type process struct {
	command *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
	stderr  bytes.Buffer
	waits   bool // The run waits for its next turn. It no longer does once it has printed its result, or failed.
}

func startProcess(ctx context.Context, build *Build, args []string) (*process, error) {
	p := &process{command: exec.CommandContext(ctx, build.path, args...)}
	p.command.Stderr = &p.stderr
	in, err := p.command.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := p.command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.in = in
	p.out = bufio.NewReader(out)
	return p, p.command.Start()
}

func (p *process) takeTurn(core byte) {
	if p.waits {
		_, _ = p.in.Write([]byte{core}) // If the run has ended, the read shows that.
		p.awaitTurnsEnd()
	}
}

func (p *process) awaitTurnsEnd() {
	next, _ := p.out.Peek(1)
	p.waits = len(next) == 1 && next[0] == endOfTurn
	if p.waits {
		_, _ = p.out.Discard(1) // Peek has buffered it.
	}
}

func (p *process) finish() ([]byte, error) {
	printed, _ := io.ReadAll(p.out) // Output that is cut short fails to parse as a result.
	if err := p.command.Wait(); err != nil {
		return printed, complaint(p.stderr.Bytes(), err)
	}
	return printed, nil
}
