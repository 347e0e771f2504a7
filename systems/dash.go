package systems

import "tronio/ecs"

// Dash gives a rider a burst of speed.
var Dash = &Rule{
	Name:       "dash",
	Look:       Look{Color: dashColor, Icon: dashIcon, Help: "A burst of speed."},
	Switch:     OnByDefault,
	Options:    []*ecs.Option{dashTicks, dashCooldown, dashFactor},
	Check:      checkDash,
	Components: []ecs.AnyComponent{dashing},
	Effects:    []*Effect{dashed},
	Move:       &Move{Button: ecs.Dash, Until: "dashUntil", Ready: "dashReady", Ticks: dashTicks, Cooldown: dashCooldown},
	Stage:      AfterInput,
	Update:     dash,
	Speed:      dashSpeed,
	Predicted:  true,
	Advise:     adviseDash,
}

const (
	dashColor = "#8fd0ff"
	dashIcon  = "m5 5 7 7-7 7M13 5l7 7-7 7"
)

var (
	dashTicks    = ecs.Ticks("dashTicks", 30, 1, ecs.Minute, "Length of a dash")
	dashCooldown = ecs.Ticks("dashCooldown", 3*ecs.TickRate, 1, ecs.Minute, "From one dash's start to the next")
	dashFactor   = ecs.Number("dashFactor", 1.75, 1, 30.4, "Speed in a dash, in times the usual")

	dashing = ecs.NewComponent[dashTimes]("dash")

	dashed = &Effect{Name: "dash", Ms: 300, Sparks: 6, Sound: []Note{
		{Wave: Noise, From: 700, To: 7000, Seconds: 0.5, Volume: 0.3},
		{Wave: Sawtooth, From: 130, To: 330, Seconds: 0.45, Volume: 0.1},
	}}
)

type dashTimes struct {
	Until ecs.Deadline `power:"dashUntil"`
	Ready ecs.Deadline `power:"dashReady"`
}

func checkDash(s *ecs.Settings) error { return atLeast(s, dashCooldown, s.Get(dashTicks), "dashTicks") }

func canDash(w *ecs.World, r *ecs.Rider) bool {
	times := dashing.Of(w, r)
	return times == nil || !times.Ready.Ahead(w)
}

func isDashing(w *ecs.World, r *ecs.Rider) bool {
	times := dashing.Of(w, r)
	return times != nil && times.Until.Ahead(w)
}

func dash(w *ecs.World) {
	for r := range Pressing(w, ecs.Dash) {
		if canDash(w, r) {
			startDash(w, r)
		}
	}
}

func startDash(w *ecs.World, r *ecs.Rider) {
	dashing.Set(w, r, dashTimes{Until: dashTicks.FromNow(w), Ready: dashCooldown.FromNow(w)})
	dashed.Show(w, r.Slot, r.Head(), 0)
}

func dashSpeed(w *ecs.World, r *ecs.Rider) float32 {
	if isDashing(w, r) {
		return dashFactor.Float(w)
	}
	return 1
}

// dashLength returns the distance that a rider would cover in a dash.
func dashLength(w *ecs.World, r *ecs.Rider) float64 {
	return float64(float64(dashTicks.Int(w)) * float64(r.Speed) * float64(dashFactor.Float(w)))
}

// adviseDash has a bot race for a prize that lies far off and dead ahead.
func adviseDash(w *ecs.World, me *ecs.Rider, s Situation) Advice {
	prize, ok := s.Prize()
	if !ok || s.Trapped() || !canDash(w, me) {
		return Advice{}
	}
	const roomToAim = 90
	gap := me.Head().Distance(prize)
	deadAhead := me.Head().Ahead(me.Heading, gap).Distance(prize) < gap/4
	if gap <= dashLength(w, me)+roomToAim || !deadAhead || !s.OpenAhead(gap) {
		return Advice{}
	}
	return Advice{Press: ecs.Dash, Straight: dashTicks.Int(w)}
}
