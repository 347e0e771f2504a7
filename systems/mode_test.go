package systems_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"tronio/ecs"
	"tronio/systems"
	"tronio/systems/builtin"
	"tronio/systems/knockout"
)

func TestBuiltinModesAreValid(t *testing.T) {
	for _, mode := range builtin.Modes() {
		if err := mode.Validate(); err != nil {
			t.Error(err)
		}
	}
}

func modeOf(rules ...*systems.Rule) *systems.Mode { return &systems.Mode{Name: "mine", Rules: rules} }

func ruleWith(options ...*ecs.Option) *systems.Rule {
	return &systems.Rule{Name: "rule", Options: options}
}

// expectError fails unless an error mentions something, or is nil and nothing is wanted.
func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want a mention of %q", err, want)
	}
}

func TestWrongModeIsToldWhatIsWrong(t *testing.T) {
	type rule = systems.Rule
	type glow struct {
		Until ecs.Deadline `power:"jumpUntil"`
	}
	components := func(c ecs.AnyComponent) []ecs.AnyComponent { return []ecs.AnyComponent{c} }
	stand := func(*ecs.World) {}
	reach := ecs.Number("reach", 5, 1, 9, "Reach")
	for want, mode := range map[string]*systems.Mode{
		"":                        modeOf(ruleWith(reach), &rule{Name: "sharer", Options: []*ecs.Option{reach}}),
		"a mode or one of its":    nil,
		"one of its rules is nil": modeOf(nil),
		"has nil among":           modeOf(ruleWith(nil)),
		"word in lower case":      {Name: "Mine"},

		`rule "my rule" must be named by a word`: modeOf(&rule{Name: "my rule"}),
		"jump is taken, so no option":            modeOf(systems.Jump, systems.Jump),
		"tails is taken, so no rule":             modeOf(systems.Tails, systems.Tails),
		"bots is taken":                          modeOf(ruleWith(ecs.Whole("bots", 1, 0, 9, "Bots"))),
		"maxTurn is taken":                       {Name: "mine", Fixed: ecs.CoreOptions, Rules: []*rule{ruleWith(ecs.Whole("maxTurn", 1, 0, 9, "Turn"))}},
		"wallsize is taken":                      modeOf(ruleWith(ecs.Whole("wallsize", 1, 0, 9, "Size"))),
		"wallSize is taken":                      modeOf(ruleWith(ecs.Whole("wallSize", 1, 0, 9, "Size"))),
		"fruit is taken, so no item":             modeOf(systems.Tails, systems.Fruit, &rule{Name: "rule", Items: []*systems.Item{{Name: "fruit"}}}),
		"jump is taken, so no effect":            modeOf(systems.Jump, &rule{Name: "rule", Effects: []*systems.Effect{{Name: "jump"}}}),
		"jump is taken, so no component":         modeOf(systems.Jump, &rule{Name: "rule", Components: components(ecs.NewComponent[struct{}]("jump"))}),
		"jumpUntil is taken, so no power":        modeOf(systems.Jump, &rule{Name: "rule", Components: components(ecs.NewComponent[glow]("glow"))}),

		"must Judge them":          modeOf(systems.Rounds),
		"needs Rounds":             modeOf(systems.LastRiding),
		"needs Pickups":            modeOf(systems.Gun),
		"no mode can have both":    modeOf(systems.Tails, systems.Pickups, systems.Gun),
		"a large arena needs":      {Name: "mine", Large: true},
		"has no such stage":        modeOf(&rule{Name: "rule", Stage: systems.AfterScore + 1}),
		"no option gravity":        {Name: "mine", Defaults: map[string]float64{"gravity": 1}},
		"playerSpeed must be":      {Name: "mine", Defaults: map[string]float64{"playerSpeed": 20}},
		"size must be from 1 to 9": modeOf(ruleWith(ecs.Number("size", 0, 1, 9, "Size"))),
		"lives must be a whole":    modeOf(&rule{Name: "rule", Switch: systems.OffByDefault, Options: []*ecs.Option{ecs.Whole("lives", 1.5, 1, 9, "Lives")}}),

		"only one rule can have a Movement": modeOf(&rule{Name: "a", Movement: stand}, &rule{Name: "b", Movement: stand}),
		"only one rule can have a Pilot":    modeOf(knockout.Body, &rule{Name: "b", Pilot: knockout.Body.Pilot}),
		"only one rule can have Drops":      modeOf(&rule{Name: "a", Drops: knockout.Floor.Drops}, &rule{Name: "b", Drops: knockout.Floor.Drops}),
		"need both Places and CanTake":      modeOf(&rule{Name: "rule", Drops: &systems.Drops{}}),
		"Movement must always be on":        modeOf(&rule{Name: "rule", Movement: stand, Switch: systems.OnByDefault}),
		"riders on foot have no trails":     modeOf(systems.Tails, &rule{Name: "rule", Movement: stand}),
		"needs WindUp, Active and Recovery": modeOf(&rule{Name: "rule", Move: knockout.Jab.Move}),
		"MostRiders must be":                {Name: "mine", MostRiders: 1},
		"StartRadius must be":               {Name: "mine", StartRadius: 1e6},
		"only ecs.CoreOptions":              {Name: "mine", Fixed: []*ecs.Option{reach}},

		"colour of rule":    modeOf(&rule{Name: "rule", Look: systems.Look{Color: "red"}}),
		"must name a power": modeOf(&rule{Name: "rule", Status: &systems.Status{Power: "glow"}}),
	} {
		expectError(t, mode.Validate(), want)
	}
}

func TestOwnModesJoinOrReplaceTheBuiltinOnes(t *testing.T) {
	modes, err := systems.Cycles().With([]*systems.Mode{modeOf(), {Name: "snake", Label: "Worm"}}, nil)
	if want := append(systems.Cycles().Names(), "mine"); err != nil || !slices.Equal(modes.Names(), want) || modes.Find("snake").Label != "Worm" {
		t.Errorf("got %v, %v", modes, err)
	}
	_, err = systems.Cycles().With([]*systems.Mode{modeOf(), modeOf()}, nil)
	expectError(t, err, "two modes have the name mine")
	_, err = systems.Cycles().With([]*systems.Mode{modeOf(systems.Gun)}, nil)
	expectError(t, err, `in the mode "mine"`)
}

func TestDefaultsAreTakenAsPeopleTypeThemByEachModeThatHasThem(t *testing.T) {
	modes, err := systems.Cycles().With(nil, options{"dash-factor": 1.5, "PLAYER_SPEED": 4, "gun": 0})
	if err != nil {
		t.Fatal(err)
	}
	for _, mode := range modes {
		s, err := mode.Resolve(mode.Settings(2))
		factor, dashes := s.Options["dashFactor"]
		if err != nil || s.PlayerSpeed != 4 || dashes != (mode.Option("dashFactor") != nil) || dashes && factor.Number != 1.5 || mode.Catalog(&s).Rule("gun") != nil {
			t.Errorf("%+v, %v", s, err)
		}
	}
	if systems.Party.Settings(2).PlayerSpeed != 5 {
		t.Error("the built-in mode has changed")
	}
}

func TestWrongDefaultIsAnOptionErrorThatHelps(t *testing.T) {
	for want, defaults := range map[string]options{
		`"shotRnage"; the nearest are shotRange,`:                    {"shotRnage": 1},
		`"speed"; the nearest are playerSpeed,`:                      {"speed": 1},
		`no option ""`:                                               {"": 1},
		`no option "xxxx`:                                            {strings.Repeat("x", 1<<20): 1},
		"gun must be true or false, not 2":                           {"gun": 2},
		"shotTicks must be a whole number, not 1.5":                  {"shotTicks": 1.5},
		"shotRange must be from 1 to 10000, not 0":                   {"shotRange": 0},
		"jumpCooldown must be at least jumpTicks, which is 300":      {"jumpTicks": 300},
		"playerSpeed must be at most 9.5 with a playerSize of 10":    {"playerSpeed": 10},
		"startLength must be at least three times playerSize, which": {"startLength": 20},
	} {
		_, err := systems.Cycles().With(nil, defaults)
		expectError(t, err, want)
		if _, ok := errors.AsType[*systems.OptionError](err); !ok || len(err.Error()) > 200 {
			t.Errorf("%.300v is no OptionError, or is too long", err)
		}
	}
}

func TestStoredSettingsGainNoRuleAndResolveToThemselves(t *testing.T) {
	stored, err := systems.Party.Resolve(with(ecs.Party(2), options{"gun": 0}))
	if _, hasRange := stored.Options["shotRange"]; err != nil || hasRange || stored.Options["bomb"].Number != 1 {
		t.Fatalf("%+v, %v", stored, err)
	}
	later := *systems.Party
	later.Rules = append(slices.Clone(later.Rules), &systems.Rule{Name: "novelty", Switch: systems.OnByDefault})
	if again, err := later.Resolve(stored); err != nil || !again.Equal(&stored) {
		t.Errorf("%+v became %+v, %v", stored, again, err)
	}
	if fresh, _ := later.Resolve(ecs.Party(2)); fresh.Options["novelty"].Number != 1 {
		t.Errorf("a new game has %v", fresh.Options)
	}
}

func TestWorldOfAnUnknownModeDoesNotStart(t *testing.T) {
	w, _ := ecs.NewWorld(modeOf().Settings(2), 1)
	_, err := systems.Cycles().Start(w)
	expectError(t, err, `no mode "mine", only party, `)
}

func TestRulesRunAtTheirStagesBetweenTheSixSystems(t *testing.T) {
	mode := modeOf(&systems.Rule{Name: "slow", Speed: func(*ecs.World, *ecs.Rider) float32 { return 0.5 }})
	for stage, name := range slices.Backward([]string{"a", "b", "c", "d", "e", "f"}) {
		mode.Rules = append(mode.Rules, &systems.Rule{Name: name, Stage: systems.Stage(stage), Update: func(*ecs.World) {}})
	}
	w, _ := ecs.NewWorld(mode.Settings(2), 1)
	sim, err := mode.Start(w)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, system := range sim.Systems {
		names = append(names, system.Name())
	}
	if got := strings.Join(names, " "); got != "input a speed b movement spatial-index c d collision e score f delta-emit" {
		t.Errorf("the order is %s", got)
	}
}

func TestNoRuleMakesARiderFastEnoughToPassThroughAWall(t *testing.T) {
	for factor, want := range map[float32]float32{100: 9.5, 0: 0.25, -1: 0.25, float32(math.NaN()): 0.25} {
		mode := modeOf(&systems.Rule{Name: "rule", Speed: func(*ecs.World, *ecs.Rider) float32 { return factor }})
		w, _ := ecs.NewWorld(mode.Settings(2), 1)
		sim, _ := mode.Start(w)
		a := (&arena{World: w, t: t, sim: sim}).place(0, 100, 500, 0).run(1)
		if got := a.x(0) - 100; got != want {
			t.Errorf("with a factor of %g, a step is %g", factor, got)
		}
	}
}
