package ecs

import (
	"errors"
	"fmt"
	"math"
)

const minute = 60 * TickRate

// Validate returns an error that names the first setting out of range. It passes
// over those of a feature that is off.
func (s *Settings) Validate() (err error) {
	check := func(name string, value, least, most float32) {
		if err == nil && !(value >= least && value <= most) { // also refuses NaN
			err = fmt.Errorf("%s must be from %g to %g, not %g", name, least, most, value)
		}
	}
	ticks := func(name string, value, least uint32) { check(name, float32(value), float32(least), minute) }

	check("playerSize", s.PlayerSize, 2, cellSize/2)
	// A step that crosses a wall then ends within the radius of it, so testing only
	// where steps end lets nobody through. The margin covers rounding.
	fastest := 0.95 * s.PlayerSize
	check("playerSpeed", s.PlayerSpeed, 1, fastest)
	ticks("wallUpdate", s.WallUpdate, 0)
	check("arenaSize", s.ArenaSize, 200, 1<<18)
	check("wallSize", s.WallSize, 1, 2*s.PlayerSize)
	ticks("respawnDelay", s.RespawnDelay, TicksPerUpdate)
	check("spawnMargin", s.SpawnMargin, s.PlayerSize, s.ArenaSize/2)
	check("spawnRunway", s.SpawnRunway, 1, 2000)
	check("spawnSpacing", s.SpawnSpacing, 1, 2000)
	check("maxTurn", s.MaxTurn, 0, math.Pi)
	check("itemSize", s.ItemSize, 0, 100)
	if s.RoundsToWin > 0 {
		ticks("countdown", s.Countdown, TicksPerUpdate)
		ticks("resultPause", s.ResultPause, TicksPerUpdate)
		check("ringStart", float32(s.RingStart), 1, 60*minute)
		ticks("ringWarning", s.RingWarning, 1)
		check("ringWidth", s.RingWidth, 1, s.ArenaSize)
	}
	if s.JumpTicks > 0 {
		ticks("jumpCooldown", s.JumpCooldown, s.JumpTicks)
	}
	if s.DashTicks > 0 {
		ticks("dashCooldown", s.DashCooldown, s.DashTicks)
		check("dashFactor", s.DashFactor, 1, fastest/s.PlayerSpeed)
	}
	if s.Hammer || s.Anchor || s.Gun || s.Bomb {
		ticks("pickupEvery", s.PickupEvery, 1)
		ticks("pickupTicks", s.PickupTicks, 1)
		ticks("holdTicks", s.HoldTicks, 1)
		check("smashRadius", s.SmashRadius, s.PlayerSize+1, 1000)
		ticks("slideTicks", s.SlideTicks, 1)
		ticks("fireCooldown", s.FireCooldown, 1)
		check("shotRange", s.ShotRange, 1, 10_000)
		ticks("shotTicks", s.ShotTicks, 1)
		check("holeRadius", s.HoleRadius, s.WallSize, 1000)
		check("throwRange", s.ThrowRange, 0, 10_000)
		ticks("fuseTicks", s.FuseTicks, 1)
		check("blastRadius", s.BlastRadius, 1, 1000)
	}
	if s.StartLength != 0 {
		if err == nil && s.RoundsToWin > 0 {
			err = errors.New("startLength must be 0 in a mode with rounds")
		}
		check("startLength", s.StartLength, float32(s.neck()), 100_000)
		check("maxLength", s.MaxLength, s.StartLength, 100_000)
		check("fruitGrowth", s.FruitGrowth, 1, 10_000)
		check("fruitSpacing", s.FruitSpacing, 50, 10_000)
		check("dashBurn", s.DashBurn, 0, 100)
	}
	return err
}
