# Every target sets up what it needs in .venv. To choose a Python: make PYTHON=python3.12
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-long lint preview bench

run: .venv/has-bot
	@$(BIN)/backgammon-bot

# Without saved bytecode, each of the many processes that the tests start compiles the bot again.
test: .venv/has-test
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n auto -m "not long"

test-long: .venv/has-test
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n auto -m long

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

preview: .venv/has-preview
	@$(BIN)/python -m tools.preview

bench: .venv/has-test .venv/has-solver
	$(BIN)/python -m benchmarks $(ONLY)

.venv/has-%: pyproject.toml constraints.txt
	@$(PYTHON) tools/start.py install $*
