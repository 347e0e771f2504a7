# make test           gets what the tests need, and runs all but those of test-browsers
# make test-browsers  checks every screen and control in Chromium, and plays in Firefox and WebKit
# make lint           runs the linters and the type checker
# make bench          takes the figures in docs/performance.md
# make fuzz           fuzzes each parser for five minutes
# make soak           loads a server for twenty minutes, tries each limit and pest, and simulates a week
# make release        builds archives for six platforms, in dist/

GOLANGCI_VERSION := v2.15.0
GOLANGCI := .cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
NPM_TOOLS := client/node_modules/.package-lock.json
# The race detector needs a C compiler, so only CI turns it on unasked.
RACE ?= $(if $(CI),-race)

WHOLE_GAME := ./internal/e2e/clustertest ./internal/e2e/browsertest
ENGINES := ./internal/e2e/enginetest
# These browser tests each play one mode or tool from end to end.
JOURNEYS := ^TestJourney
# The slowest of the packages whose tests never wait on a real clock or socket.
CLOCKLESS := ./systems ./internal/room ./internal/game/bot ./internal/play/replay ./internal/play/predict ./internal/e2e/playtest ./internal/e2e/relaytest

FUZZTIME ?= 5m
SOAKTIME ?= 20m
COUNT ?= 3
BENCH := go test -p 1 -timeout 1h -run '^$$' -bench
# These take minutes, and run once.
SLOW := Compare|Labels|Server|Capacity|Loss|Stream|Interest|Relay
BENCHSTAT := go run golang.org/x/perf/cmd/benchstat@v0.0.0-20260908200009-22c9c6c9d4da

.PHONY: test test-live test-clockless test-browsers lint bench fuzz soak release chromium ffmpeg

test: $(NPM_TOOLS) chromium ffmpeg
	@$(MAKE) --no-print-directory -j 2 test-live test-clockless

# The cluster's and the browsers' tests run whole games in real time, so each has its own turn.
test-live:
	go test $(RACE) -count=1 -p 4 $$(go list ./... | grep -vxF $(patsubst ./%,-e tronio/%,$(CLOCKLESS) $(WHOLE_GAME) $(ENGINES)))
	go test $(RACE) -count=1 -timeout 20m ./internal/e2e/clustertest
	go test -count=1 -run $(JOURNEYS) ./internal/e2e/browsertest

# No delay can fail these, so they make do with the CPU that the others leave. They start no
# goroutine, and the race detector slows them tenfold. So it watches only the rules, which rooms share.
test-clockless:
	nice -n 19 go test $(RACE) -count=1 -timeout 40m ./systems
	nice -n 19 go test -count=1 -timeout 40m $(filter-out ./systems,$(CLOCKLESS))
	nice -n 19 npm --prefix client test

# Firefox's and WebKit's tests are verbose, so that a log shows an engine that was skipped.
test-browsers: $(NPM_TOOLS) chromium ffmpeg
	go test -count=1 -timeout 30m -skip $(JOURNEYS) ./internal/e2e/browsertest
	go test -count=1 -v $(ENGINES)

lint: $(NPM_TOOLS) $(GOLANGCI)
	$(GOLANGCI) run
	npm --prefix client run lint

# One package at a time, so that no benchmark shares the machine with another.
bench: chromium
	@mkdir -p .cache
	$(BENCH) . -skip '$(SLOW)' -count $(COUNT) ./profiling >.cache/bench.txt
	$(BENCH) '$(SLOW)' ./profiling >>.cache/bench.txt
	$(BENCH) . ./ecs ./systems/knockout ./internal/game/bot ./internal/e2e/playtest ./internal/e2e/relaytest ./internal/play/predict ./internal/play/replay $(WHOLE_GAME) >>.cache/bench.txt
	$(BENCH) Expiry -benchtime 3x ./internal/room >>.cache/bench.txt
	$(BENCHSTAT) .cache/bench.txt

# One parser at a time. What it finds lands in testdata/fuzz, where go test runs it from then on.
fuzz:
	set -e; for package in $$(go list ./...); do for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
		.ci/fuzz $$package $$target $(FUZZTIME); \
	done; done

soak:
	$(BENCH) . -benchtime 1x -timeout 0 ./internal/e2e/soaktest -soak $(SOAKTIME)
	$(BENCH) Week -benchtime 1x ./internal/room

release:
	rm -rf dist
	set -e; for os in linux darwin windows; do for arch in amd64 arm64; do \
		name=tronio-$$os-$$arch; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -buildvcs=true -trimpath -ldflags='-s -w' -o dist/$$name/ ./cmd/tronio; \
		cp -R LICENSE README.md CHANGELOG.md CONTRIBUTING.md docs dist/$$name; \
		tar -C dist -czf dist/$$name.tar.gz $$name; \
		rm -r dist/$$name; \
	done; done
	cd dist && if command -v sha256sum >/dev/null; then sha256sum *.tar.gz; else shasum -a 256 *.tar.gz; fi >SHA256SUMS

chromium:
	@.ci/get-chromium

ffmpeg:
	@.ci/get-ffmpeg

$(NPM_TOOLS): client/package-lock.json
	@command -v npm >/dev/null || { echo "The page's tests need Node.js 20 or newer, with npm."; exit 1; }
	npm --prefix client ci

$(GOLANGCI):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
