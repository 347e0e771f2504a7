package bot

import (
	"slices"
	"testing"

	"tronio/ecs"
)

// BenchmarkSnakes measures no speed: it says how 100 normal bots fare in five minutes of snake, with
// as much floor each as in the largest arena. A life that has not ended counts as far as it has got.
func BenchmarkSnakes(b *testing.B) {
	settings := ecs.Snake()
	settings.ArenaSize = 6400
	for b.Loop() {
		var lives, lengths []float64
		g := newGame(b, settings, 1, slices.Repeat([]Level{Normal}, 100)...)
		eaten := 0
		g.onEffect = func(e ecs.Effect) {
			if e.Kind == "eat" {
				eaten++
			}
		}
		note := func(r *ecs.Rider) {
			lives = append(lives, float64(r.Age)/ecs.TickRate)
			lengths = append(lengths, float64(r.Points))
		}
		for range 5 * ecs.Minute {
			for _, death := range g.play(1) {
				note(g.World.Rider(death.Slot))
			}
		}
		for r := range g.World.Living() {
			note(r)
		}
		slices.Sort(lives)
		slices.Sort(lengths)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(len(lives)), "lives")
		b.ReportMetric(lives[len(lives)/2], "median-s/life")
		b.ReportMetric(lengths[len(lengths)/2], "median-length")
		b.ReportMetric(float64(eaten)/100/5, "fruit/bot-minute")
	}
}
