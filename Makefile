PYTHON ?= python3
BIN := .venv/bin

.PHONY: run setup test test-servers lint bench

# Options go in ARGS: make run ARGS="--port 8001"
run: .venv/.installed
	$(BIN)/sheaf serve $(ARGS)

setup: .venv/.installed-dev

test: .venv/.installed-dev
	$(BIN)/pytest $(ARGS)

# Starts real OpenSearch, Solr and searx. Without them, `make test` skips these tests.
test-servers: .venv/.installed-dev
	.ci/with-servers $(BIN)/pytest tests/servers $(ARGS)

# Names and flags go in ARGS: make bench ARGS="speed --quick"
bench: .venv/.installed
	$(BIN)/python -m benchmarks $(ARGS)

# mypy loads Django's settings, which would otherwise make the user's data folder.
lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	SHEAF_DATA_DIR=.mypy_cache/sheaf $(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Sheaf needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -r requirements.txt -e .
	touch $@

.venv/.installed-dev: .venv/.installed requirements-dev.txt
	$(BIN)/pip install --disable-pip-version-check -r requirements-dev.txt
	touch $@
