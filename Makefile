# make test   gets what the tests need, and runs them all
# make lint   runs the linters and the type checker

GOLANGCI_VERSION := v2.15.0
GOLANGCI := .cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
NPM_TOOLS := client/node_modules/.package-lock.json
# The race detector needs a C compiler, so only CI turns it on unasked.
RACE ?= $(if $(CI),-race)

.PHONY: test lint chromium

test: $(NPM_TOOLS) chromium
	npm --prefix client test
	go test $(RACE) ./...

lint: $(NPM_TOOLS) $(GOLANGCI)
	$(GOLANGCI) run
	npm --prefix client run lint

chromium:
	@.ci/get-chromium

$(NPM_TOOLS): client/package-lock.json
	@command -v npm >/dev/null || { echo "The page's tests need Node.js 20 or newer, with npm."; exit 1; }
	npm --prefix client ci

$(GOLANGCI):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
