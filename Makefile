PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: play app try-app test lint bench always

play:
	@$(PYTHON) launch.py $(ARGS)

app: $(VENV)/.play
	$(BIN)/python -m phone_build

try-app: $(VENV)/.play
	$(BIN)/python -m phone_build --try

test: $(VENV)/.dev app
	$(BIN)/python -m tests.programs
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

NAME ?= solver
bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks.$(NAME) $(ARGS)

$(VENV)/.play $(VENV)/.dev $(VENV)/.bench: $(VENV)/.%: always
	@$(PYTHON) launch.py --install $*
