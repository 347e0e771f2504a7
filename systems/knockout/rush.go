package knockout

import (
	"tronio/ecs"
	"tronio/systems"
)

// Rush is a dash: straight and level, on the floor or in the air.
var Rush = &systems.Rule{
	Name: "rush",
	Look: systems.Look{
		Label: "Dash",
		Color: rushColor,
		Icon:  "M5 6l6 6-6 6M13 6l6 6-6 6",
		Help:  "A burst of speed. It holds your height in the air.",
	},
	Options:    []*ecs.Option{rushSpeed, rushTicks, rushCooldown},
	Components: []ecs.AnyComponent{rushes},
	Effects:    []*systems.Effect{rushed},
	Move:       &systems.Move{Button: ecs.Dash, Until: "rushUntil", Ready: "rushReady", Ticks: rushTicks, Cooldown: rushCooldown, Effect: rushed},
	Update:     rush,
	Predicted:  true,
}

const rushColor = "#7df9ff"

var (
	rushSpeed    = speedOption("rushSpeed", 22, "Speed of a dash")
	rushTicks    = ecs.Ticks("rushTicks", 9, 1, ecs.TickRate, "Length of a dash")
	rushCooldown = ecs.Ticks("rushCooldown", 45, 1, ecs.Minute, "From one dash's start to the next")

	rushes = ecs.NewComponent[rushTimes]("rush")

	rushed = &systems.Effect{Name: "rush", Color: rushColor, Ms: 250, Sparks: 6, Sound: []systems.Note{
		{Wave: systems.Noise, From: 900, To: 6000, Seconds: 0.2, Volume: 0.3},
	}}
)

type rushTimes struct {
	Until ecs.Deadline `power:"rushUntil"`
	Ready ecs.Deadline `power:"rushReady"`
}

func rush(w *ecs.World) {
	for r := range systems.Pressing(w, ecs.Dash) {
		f := figureOf(w, r)
		if f.isFree(w.Tick) && !valueOf(rushes, w, r).Ready.Ahead(w) {
			r.Heading = r.Aim
			rushes.Set(w, r, rushTimes{Until: rushTicks.FromNow(w), Ready: rushCooldown.FromNow(w)})
			rushed.Show(w, r.Slot, r.Head(), 0)
		}
	}
}
