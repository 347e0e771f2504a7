package terminal

import (
	"fmt"
	"strings"

	"tronio/internal/wire"
)

// highScoreLine gives a life's places, from the longest period to the shortest.
func highScoreLine(placed *wire.HighScore) line {
	var places []string
	add := func(place int, period string) {
		if place > 0 {
			places = append(places, ordinal(place)+" "+period)
		}
	}
	add(placed.AllTime, "of all time")
	add(placed.Week, "this week")
	add(placed.Today, "today")
	return say("High score: "+strings.Join(places, ", "), gold)
}

func ordinal(place int) string {
	suffix := "th"
	if isTeen := place/10%10 == 1; !isTeen && place%10 >= 1 && place%10 <= 3 {
		suffix = [...]string{"st", "nd", "rd"}[place%10-1]
	}
	return fmt.Sprint(place, suffix)
}
