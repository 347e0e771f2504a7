# make test   gets what the tests need, and runs them all
# make lint   runs the linters and the type checker
# make bench  takes every figure in docs/performance.md, in about six minutes

GOLANGCI_VERSION := v2.15.0
GOLANGCI := .cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
NPM_TOOLS := client/node_modules/.package-lock.json
# The race detector needs a C compiler, so only CI turns it on unasked.
RACE ?= $(if $(CI),-race)

COUNT ?= 5
BENCHSTAT := go run golang.org/x/perf/cmd/benchstat@v0.0.0-20260908200009-22c9c6c9d4da

.PHONY: test lint bench chromium ffmpeg

test: $(NPM_TOOLS) chromium ffmpeg
	npm --prefix client test
	go test $(RACE) -count=1 ./...

lint: $(NPM_TOOLS) $(GOLANGCI)
	$(GOLANGCI) run
	npm --prefix client run lint

# One package at a time, so that no benchmark shares the machine with another.
bench: chromium
	@mkdir -p .cache
	go test -run '^$$' -bench . -skip 'Server|Capacity' -count $(COUNT) ./profiling >.cache/bench.txt
	go test -run '^$$' -bench Server -count 3 ./profiling >>.cache/bench.txt
	go test -run '^$$' -bench Capacity ./profiling >>.cache/bench.txt
	go test -run '^$$' -bench Balance ./internal/bot >>.cache/bench.txt
	go test -run '^$$' -bench . -count 3 ./internal/browsertest >>.cache/bench.txt
	$(BENCHSTAT) .cache/bench.txt

chromium:
	@.ci/get-chromium

ffmpeg:
	@.ci/get-ffmpeg

$(NPM_TOOLS): client/package-lock.json
	@command -v npm >/dev/null || { echo "The page's tests need Node.js 20 or newer, with npm."; exit 1; }
	npm --prefix client ci

$(GOLANGCI):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
