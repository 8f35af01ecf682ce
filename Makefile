PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

# Without stored bytecode, every process that the tests start compiles the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play app try-app test test-all quick-test lint bench always

play:
	@$(PYTHON) launch.py $(ARGS)

SERVERS = $(if $(RELAYS),--relays '$(RELAYS)') $(if $(ICE),--ice '$(ICE)')

app: $(VENV)/.app
	$(BIN)/python -m phone_build $(SERVERS) $(if $(ADDRESS),--address '$(ADDRESS)')

try-app: $(VENV)/.app
	$(BIN)/python -m phone_build $(SERVERS) --try

test:
	@$(PYTHON) launch.py --test $(ARGS)

test-all:
	@$(PYTHON) launch.py --test-all $(ARGS)

quick-test: $(VENV)/.dev
	$(BIN)/python -m pytest --numprocesses 3 --dist worksteal --ignore tests/browser $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m phone_build.biome check --error-on-warnings

NAME ?= solver
bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks.$(NAME) $(ARGS)

$(VENV)/.app $(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: always
	@$(PYTHON) launch.py --install $*
