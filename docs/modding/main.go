// Gems serves and profiles a mode of its own on Tron.io. See ../modding.md.
//
//	go run .                           serves it, and prints the page's address
//	go run . -addr 127.0.0.1:0         serves it on a free port
//	go run . -journal DIR              also logs each arena's inputs
//	go run . -profile                  profiles it with 1,000 scripted riders
//	go run . -profile -journal FILE    profiles a logged arena, and checks its hashes
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"os"
	"os/signal"
	"time"

	"tronio/profiling"
	"tronio/systems"
	"tronio/transport"
)

var (
	addr      = flag.String("addr", "127.0.0.1:8080", "address to serve on")
	journal   = flag.String("journal", "", "folder to write journals to, or with -profile a journal to run")
	profiles  = flag.Bool("profile", false, "profile in place of serving")
	ownModes  = []*systems.Mode{Gems}
	stopLimit = 4 * time.Second
)

func main() {
	flag.Parse()
	run := serve
	if *profiles {
		run = profile
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func serve() error {
	server, err := transport.NewServer(transport.Config{Modes: ownModes, Mode: Gems.Name, Bots: 3, JournalDir: *journal})
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		return err
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener, nil) }()
	fmt.Printf("http://%s/\n", listener.Addr())

	select {
	case err := <-failed:
		return err
	case <-interrupted.Done():
	}
	ctx, cancel := context.WithTimeout(context.Background(), stopLimit)
	defer cancel()
	return server.Shutdown(ctx)
}

func profile() error {
	config := profiling.ProfileConfig{Modes: ownModes, Scenario: Gems.Name, Riders: 1000, Ticks: 600, Journal: *journal}
	report, err := profiling.Profile(context.Background(), config)
	if err != nil {
		return err
	}
	fmt.Print(report)
	return nil
}
