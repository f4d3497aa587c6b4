PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4

.PHONY: run setup test test-slow test-all test-servers test-postgresql lint bench

# Options go in ARGS: make run ARGS="--port 8001"
run: .venv/.installed
	$(BIN)/sheaf serve $(ARGS)

setup: .venv/.installed-dev

# Needs no browser or server. Options go in ARGS: make test ARGS="-k export"
test: .venv/.installed-dev
	$(PYTEST) -m 'not slow and not browser' $(ARGS)

# What `make test` leaves out.
test-slow: .venv/.installed-dev
	$(PYTEST) -m 'slow or browser' $(ARGS)

test-all: .venv/.installed-dev
	$(PYTEST) $(ARGS)

# Starts real OpenSearch, Solr, searx and PostgreSQL. Without them, `make test-all` skips these tests.
test-servers: .venv/.installed-dev
	.ci/with-postgresql .ci/with-servers $(PYTEST) tests/servers tests/searchui/sources/services/test_live.py $(ARGS)

# The tests that use the database, again on a scratch PostgreSQL. Left out are the services, whose rate
# limits have tests of their own, and a long tuning run that only stores a draft.
test-postgresql: .venv/.installed-dev
	TEST_DATABASE=postgresql .ci/with-postgresql $(PYTEST) -m database \
		--ignore tests/searchui/sources/services -k 'not on_ambient' $(ARGS)

# Names and flags go in ARGS: make bench ARGS="speed --quick"
bench: .venv/.installed-dev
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
