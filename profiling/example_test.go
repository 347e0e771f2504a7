package profiling_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"time"

	"tronio/profiling"
	"tronio/transport"
)

func ExampleProfile() {
	report, err := profiling.Profile(context.Background(), profiling.ProfileConfig{Scenario: "marathon", Riders: 10, Ticks: 100})
	if err != nil {
		panic(err)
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

// A server with metrics and pprof, under a short load.
func Example() {
	admin, err := profiling.NewAdmin(profiling.AdminConfig{})
	if err != nil {
		panic(err)
	}
	defer admin.Close()
	game, err := transport.NewServer(transport.Config{Monitor: admin.Monitor()})
	if err != nil {
		panic(err)
	}
	defer game.Shutdown(context.Background())
	public, private := httptest.NewServer(game), httptest.NewServer(admin) // private has /metrics and /debug/pprof/
	defer public.Close()
	defer private.Close()

	report, err := profiling.LoadTest(context.Background(), profiling.LoadConfig{URL: public.URL, Clients: 4, Duration: time.Second})
	if err != nil {
		panic(err)
	}
	fmt.Println(report.Clients, "clients,", report.Errors, "errors") // and report.UpdatesPerClientSecond, about 30
	// Output: 4 clients, 0 errors
}
