export ETCDOPS_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/etcdops
export CGO_ENABLED := 0
export PYTHONDONTWRITEBYTECODE := 1
TOOLS := $(ETCDOPS_CACHE)/python-tools/bin:$(ETCDOPS_CACHE)/peers/bin:$(ETCDOPS_CACHE)/golangci-lint/bin
lint molecule bench: export PATH := $(TOOLS):$(PATH)
# grpcnotrace leaves out gRPC's debug pages, and with them a quarter of each executable.
# All Go commands get the same flags, so that they share one build cache.
export GOFLAGS := -tags=grpcnotrace -trimpath -buildvcs=false
SCENARIOS ?= $(patsubst tests/molecule/%/molecule.yml,%,$(wildcard tests/molecule/*/molecule.yml))

.DEFAULT_GOAL := build
.PHONY: build docs dist demo test lint unit fuzz integration molecule robustness bench clean

build: ## Write each module to library/
	go build -ldflags='-s -w -buildid=' -o library/ ./modules/...

docs: ## Write what is generated from the Go declarations
	go run ./cmd/gendocs

dist: ## Write the collection's package to dist/
	@tools/fetch.sh ansible
	$(ETCDOPS_CACHE)/ansible/bin/python -m tools.dist $(or $(DIST),dist)

demo: build ## Remove a member and prune snapshots, on loopback and without root
	@tools/fetch.sh etcd-3.6 versitygw ansible
	@go build -o $(ETCDOPS_CACHE)/demo ./tests/demo
	@$(ETCDOPS_CACHE)/demo

test: lint unit integration demo molecule ## Everything that CI runs
	@$(MAKE) --no-print-directory robustness ROBUSTNESS='--proofs --seed=1 --steps=25'

# env, because make looks a bare command up on its own PATH.
lint: build
	@tools/fetch.sh python-tools peers golangci-lint
	go run ./cmd/gendocs --check
	go mod tidy -diff
	go vet ./cmd/... ./internal/... ./modules/...
	env golangci-lint run
	env ruff check --quiet
	env ruff format --check --quiet
	env mypy
	shellcheck .ci/run $$(find plugins tests tools -name '*.sh')
	tools/ansible-lint.sh

unit:
	go test ./cmd/... ./internal/... ./modules/...

fuzz: ## Fuzz each parser for FUZZTIME
	@grep -ro '^func Fuzz[A-Za-z]*' internal | while IFS=': ' read -r file _ target; do \
		echo "$$target"; out=$$(go test "./$${file%/*}" -run='^$$' -fuzz="^$$target$$" -fuzztime=$(or $(FUZZTIME),1m) -fuzzminimizetime=5s) || { echo "$$out"; exit 1; }; \
		echo "$$out" | grep execs | tail -n 1; done

integration: build dist
	@tools/fetch.sh etcd-3.5 etcd-3.6 etcd-3.7 versitygw peers promtool kubernetes ansible ansible-2.16 ansible-2.20
	go test -count=1 -parallel=4 -timeout=20m ./tests/integration $(TESTFLAGS)

molecule: build ## Needs root, and uses sudo to get it
	@tools/fetch.sh etcd-3.6 versitygw python-tools peers ansible-2.16
	@for scenario in $(SCENARIOS); do tests/hosts/enter.sh tests/molecule/run.sh $$scenario || exit; done

robustness: ## 1,000 operations under faults; needs root too
	@tools/fetch.sh etcd-3.5 etcd-3.6 etcd-3.7 versitygw
	@go build -o $(ETCDOPS_CACHE)/robustness ./tests/robustness
	@tests/hosts/enter.sh true
	@$(ETCDOPS_CACHE)/robustness $(or $(ROBUSTNESS),--faulted=1000 --proofs)

bench: build dist ## Needs root too
	@tools/fetch.sh etcd-3.6 peers python-tools
	@go build -o $(ETCDOPS_CACHE)/bench ./tests/bench
	@tests/hosts/enter.sh $(ETCDOPS_CACHE)/bench $(BENCH)

clean:
	rm -rf dist $(patsubst modules/%,library/%,$(wildcard modules/*))
