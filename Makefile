PYTHON ?= python3
BIN := .venv/bin

.PHONY: run setup test test-servers test-postgresql lint bench

# Options go in ARGS: make run ARGS="--port 8001"
run: .venv/.installed
	$(BIN)/sheaf serve $(ARGS)

setup: .venv/.installed-dev

test: .venv/.installed-dev
	$(BIN)/pytest $(ARGS)

# Starts real OpenSearch, Solr, searx and PostgreSQL. Without them, `make test` skips these tests.
test-servers: .venv/.installed-dev
	.ci/with-postgresql .ci/with-servers $(BIN)/pytest tests/servers $(ARGS)

# The app's tests again, on a scratch PostgreSQL. Those of the library, the services and the pages' looks are left out.
test-postgresql: .venv/.installed-dev
	TEST_DATABASE=postgresql .ci/with-postgresql $(BIN)/pytest tests/searchui tests/releases \
		tests/browser/test_searching.py tests/browser/test_uses.py tests/browser/test_taking_part.py \
		--ignore tests/searchui/sources/services -k 'not on_ambient' $(ARGS)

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
