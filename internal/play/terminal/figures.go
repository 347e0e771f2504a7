package terminal

import (
	"fmt"
	"math"

	"tronio/ecs"
	"tronio/internal/play/predict"
	"tronio/internal/play/replica"
	"tronio/internal/wire"
	"tronio/systems"
)

const (
	// liftShare is how much of its height a figure is drawn up the screen from its shadow.
	liftShare = 0.6
	// fadeRadii is the depth, in a rider's radii, at which a figure that falls has faded the most.
	fadeRadii = 16
	// halfSwing is how far to each side a strike is drawn.
	halfSwing = eighth + eighth/3
	// fanFade dims a strike, so that a figure of the same colour shows in it.
	fanFade = 0.3
	// hotMeter is the percentage from which a meter is all red.
	hotMeter = 120
)

// These are the eight facings, clockwise from the right.
var (
	arrows      = [...]string{"→", "↘", "↓", "↙", "←", "↖", "↑", "↗"}
	plainArrows = [...]string{">", `\`, "v", "/", "<", `\`, "^", "/"}
)

// figure is a living rider on foot, on the tick that is being drawn.
type figure struct {
	rider   *replica.Rider
	powers  wire.Powers
	at      ecs.Point
	heading ecs.Heading
	height  float64 // This is of its feet over the floor, in arena units.
}

func figureOf(rider *replica.Rider, pose predict.Pose) figure {
	return figure{
		rider: rider, powers: powersOf(rider, pose),
		at: ecs.Point{X: pose.X, Y: pose.Y}, heading: ecs.HeadingOf(float64(pose.Angle)), height: float64(pose.Height),
	}
}

// figuresOf returns none in a game of cycles. The own figure is last, so that it is drawn on top.
func figuresOf(s *scene, poses []predict.Pose) []figure {
	var others, own []figure
	for i, pose := range poses {
		switch rider := s.world.Riders[i]; {
		case !s.catalog.OnFoot || !rider.Alive():
		case rider == s.me:
			own = append(own, figureOf(rider, pose))
		default:
			others = append(others, figureOf(rider, pose))
		}
	}
	return append(others, own...)
}

// isDown reports whether it stands on the floor. It goes by the powers, since a pose's height is smoothed.
func (f *figure) isDown() bool {
	return f.powers.Get(systems.HeightPower).Number == 0 && f.powers.Get(systems.VelocityUpPower).Number == 0
}

func (f *figure) isFalling() bool { return f.powers.Get(systems.HeightPower).Number < 0 }

func (f *figure) isPlunging() bool { return f.powers.Get(systems.PlungeFromPower).Number != 0 }

// speed is along the floor, in arena units per tick.
func (f *figure) speed() float64 {
	return math.Hypot(f.powers.Get(systems.VelocityXPower).Number, f.powers.Get(systems.VelocityYPower).Number) / systems.FinePerUnit
}

// body returns where it is drawn.
func (f *figure) body() ecs.Point { return f.at.Ahead(up, liftShare*max(0, f.height)) }

// drawFigures paints in layers, so that no shadow or strike hides a body.
func drawFigures(l lens, s *scene, tiles *tiledFloor, figures []figure) {
	for i := range figures {
		drawShadow(l, s, tiles, &figures[i])
	}
	for i := range figures {
		drawStrike(l, s, &figures[i])
	}
	for i := range figures {
		drawBody(l, s, &figures[i])
	}
}

// drawShadow marks the place under a figure in the air: a dim disc where it would land, and red dots where it would fall.
func drawShadow(l lens, s *scene, tiles *tiledFloor, f *figure) {
	if f.isDown() || f.isFalling() {
		return
	}
	size := s.world.Rules.PlayerSize
	if tiles.carries(f.at) {
		l.disc(f.at, size, floor.toward(parseColor(f.rider.Color), 0.4)) // A black one would look like a hole.
	} else {
		l.dotsAround(f.at, float64(size), 4, danger)
	}
}

// drawStrike shows an attack: a dotted arc that grows to its reach in the wind-up, and a solid fan while it can hit.
func drawStrike(l lens, s *scene, f *figure) {
	size := float64(s.world.Rules.PlayerSize)
	held, _ := s.held(f.powers)
	for _, rule := range s.catalog.Rules {
		move := rule.Move
		if move == nil || move.Strike == nil {
			continue
		}
		paint := parseColor(rule.Color)
		elapsed := move.Ticks - (float64(f.powers.Tick(move.Until)) - s.tick)
		isReplaced := held != nil && held.Pickup != nil && held.Pickup.Button == move.Button
		switch {
		case f.isPlunging() && move.Button == ecs.ActionNames[ecs.Heavy]:
			l.ring(f.at, move.Strike.Reach, paint)
		case f.powers.Tick(move.Until) == 0 || isReplaced: // What the pickup makes of it is an item.
		case elapsed < move.Strike.WindUp:
			share := max(0, elapsed) / move.Strike.WindUp
			l.arc(f.body(), 2*size+(move.Strike.Reach-2*size)*share, f.heading, halfSwing, paint)
		case elapsed < move.Strike.WindUp+move.Strike.Active:
			l.fan(f.body(), move.Strike.Reach, f.heading, halfSwing, paint.toward(floor, fanFade))
		}
	}
}

func drawBody(l lens, s *scene, f *figure) {
	at := f.body()
	size := s.world.Rules.PlayerSize
	paint := parseColor(f.rider.Color)
	if f.isFalling() {
		// Fading in steps keeps down the number of cells that change in a frame.
		depth := math.Ceil(4*min(1, max(0, -f.height)/float64(fadeRadii*size))) / 4
		l.disc(at, size*float32(1-0.7*depth), paint.toward(abyss, 0.6*depth))
		return
	}
	if rule, seconds := s.held(f.powers); rule != nil && (seconds > lastSeconds || flashing(s)) {
		l.ring(at, 2*float64(size), parseColor(rule.Color))
	}
	l.disc(at, size, paint)

	facing := (f.heading + eighth/2) / eighth
	mark := arrows[facing]
	switch {
	case s.secondsUntil(f.powers.Tick(systems.StunUntilPower)) > 0:
		mark = "*"
	case !l.blocks:
		mark = plainArrows[facing]
	}
	l.label(at, say(mark, abyss), paint)
	l.dotBeside(at, f.heading, size, white)
}

// meterOf returns a rider's meter, which reddens as it rises, or nothing in a mode that has none.
func meterOf(s *scene, powers wire.Powers) line {
	if s.catalog.Power(systems.MeterPower) == nil {
		return nil
	}
	percent := powers.Get(systems.MeterPower).Number
	heat := max(0, min(percent/hotMeter, 1))
	paint := white.toward(gold, min(1, 2*heat)).toward(danger, max(0, 2*heat-1))
	return say(fmt.Sprintf("%.0f%%", percent), paint)
}

// labelFigure writes the name and the meter where they hide nothing, or in a crowd the meter alone.
func labelFigure(l lens, s *scene, f *figure) {
	if !l.shows(f.body()) {
		return
	}
	name := named(f.rider.Name, f.rider.Color)
	if f.rider == s.me {
		name = span{"you", white}
	}
	meter := meterOf(s, f.powers)
	if f.isFalling() {
		meter = say("falling", danger)
	}
	full := line{name}
	if meter != nil {
		full = append(line{name, {" ", dim}}, meter...)
	}
	// The label clears the body and the ring of a pickup.
	clearance := int(min(2*float64(s.world.Rules.PlayerSize)*l.scaleY, maxSolidPixels)+1) / 2
	if !l.labelBeside(f.body(), full, max(2, clearance)) {
		l.labelBeside(f.body(), meter, max(2, clearance))
	}
}
