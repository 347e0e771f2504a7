package profiling_test

import (
	"context"
	"fmt"
	"log"

	"tronio/profiling"
)

func ExampleProfile() {
	report, err := profiling.Profile(context.Background(), profiling.ProfileConfig{Scenario: "marathon", Riders: 10, Ticks: 100})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Walls, "walls")
	for _, system := range report.Systems {
		fmt.Println(system.Name) // and system.NsPerTick, which depends on the machine
	}
	// Output:
	// 1000 walls
	// input
	// movement
	// spatial-index
	// collision
	// score
	// delta-emit
}
