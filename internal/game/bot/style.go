package bot

// skill is all that makes one level better than another.
type skill struct {
	*style
	reaction  int64   // This is the ticks between decisions.
	lookAhead int     // The bot wants to see a way to stay alive for so many ticks.
	survey    int     // The bot looks for open floor as far as it rides in so many ticks.
	error     float64 // This says, from 0 to 1, how badly the bot misjudges plans.
	slip      float64 // This is how far off a turn can be, in heading steps.
}

// style is what a bot cares for as it rides. Its numbers come from matches between bots.
type style struct {
	// These are weights of a plan's value. Staying alive for all the time that it is rated over is worth 1.
	steadiness float64 // This is for going straight, which keeps trails clean and bots readable.
	elbowRoom  float64 // This is for open floor further on, which rules out dead ends.
	hugging    float64 // This is for keeping along a wall, which leaves the floor in one piece.
	pursuit    float64 // This is for heading for the floor ahead of the nearest rival.
	cutOff     float64 // This is for crossing just ahead of a rival.
	aversion   float64 // This is against floor that a rule warns off, so that the weights above do not drown that.

	// needsView keeps a bot from chasing a rival that is far off, or behind a wall.
	needsView bool
	// berth is how many radii a way keeps from itself.
	berth float64
	// rivalHorizon is how many ticks of a rival's straight line count as a wall.
	rivalHorizon int64
	// maxLegs bounds the legs tried for one plan, and so the cost of a dead end.
	maxLegs int
}

var (
	// wary leaves a rival plenty of room, and takes only the chances that come its way.
	wary = &style{
		steadiness: 0.07, elbowRoom: 1, pursuit: 0.25, cutOff: 0.2,
		berth: 2.5, rivalHorizon: 40, maxLegs: 120,
	}
	// bold goes for any rival in view, and is often cut off itself.
	bold = &style{
		steadiness: 0.2, elbowRoom: 3.2, hugging: 2.2, pursuit: 1.5, cutOff: 1.3, aversion: 8,
		needsView: true, berth: 3.5, rivalHorizon: 22, maxLegs: 50,
	}
	// patient attacks only from open floor, and wastes little of it.
	patient = &style{
		steadiness: 0.4, elbowRoom: 4, hugging: 1.25, pursuit: 0.6, cutOff: 1.3, aversion: 8,
		needsView: true, berth: 3.5, rivalHorizon: 45, maxLegs: 50,
	}
)

// skills has a skill for each level.
type skills [Expert + 1]skill

// usualSkills are for play in rounds, where a crash costs the round, and for trails that get shorter.
var usualSkills = skills{
	Easy:   {style: wary, reaction: 24, lookAhead: 26, survey: 26, error: 0.5, slip: 25 * degree},
	Normal: {style: wary, reaction: 16, lookAhead: 50, survey: 50, error: 0.3, slip: 15 * degree},
	Hard:   {style: wary, reaction: 10, lookAhead: 125, survey: 125, error: 0.14, slip: 7 * degree},
	Expert: {style: wary, reaction: 5, lookAhead: 420, survey: 180},
}

// mazeSkills are for endless play among trails that stay. A crash costs little there, and a rider's
// main danger is to wall itself in, so bots attack more and plan further.
var mazeSkills = skills{
	Easy:   {style: bold, reaction: 24, lookAhead: 50, survey: 50, error: 0.5, slip: 15 * degree},
	Normal: {style: bold, reaction: 18, lookAhead: 160, survey: 60, error: 0.22},
	Hard:   {style: patient, reaction: 10, lookAhead: 200, survey: 100, error: 0.14},
	Expert: {style: patient, reaction: 5, lookAhead: 260, survey: 180},
}
