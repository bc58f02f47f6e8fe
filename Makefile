PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo quick test check setup fuzz bench docs pictures lowest

demo: .venv/.run
	$(BIN)/mapkit build

test: check .venv/.browser
	$(BIN)/pytest -n auto

# The checks, and the tests of the lower layers that need no browser, other program or real data.
QUICK := $(addprefix tests/,geometry game edits files zones derive lint) tests/test_hints.py
quick: check
	$(BIN)/pytest -n auto -m "not fuzz" -k "not real_files and not svg_painting and not adoption and not limits" $(QUICK)

check: setup node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

setup: .venv/.dev

# The property tests on a fresh seed. `make fuzz SEED=123` repeats a run.
ifndef SEED
SEED := $(shell date +%s)
endif
fuzz: .venv/.browser
	MAPKIT_SEED=$(SEED) $(BIN)/pytest -n auto -m fuzz --hypothesis-seed $(SEED)

bench: .venv/.browser .venv/.bench benchmarks/recast/node_modules
	$(BIN)/python -m benchmarks $(ONLY)

# The main job, from import to print, on the lowest version allowed of each dependency.
lowest: setup
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install --quiet --python .venv/lowest --resolution lowest-direct --editable ".[3d]"
	MAPKIT_PYTHON=$(CURDIR)/.venv/lowest/bin/python $(BIN)/pytest -q tests/test_main_job.py

# The generated pages: docs/commands.md and docs/rules.md.
docs: setup
	UPDATE_DOCS=1 $(BIN)/pytest -q -k "is_up_to_date"

pictures: setup
	$(BIN)/python -m scripts.doc_pictures
	$(BIN)/python -m scripts.editor_pictures

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[3d]"
	touch $@

.venv/.dev .venv/.bench: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[3d,$*]"
	touch $@

# The editor's tests drive the system's Chromium, or else Playwright's own.
.venv/.browser: .venv/.dev
	[ -n "$$MAPKIT_CHROMIUM" ] || { command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null \
		|| $(BIN)/playwright install chromium
	touch $@

node_modules: package-lock.json
	npm ci --silent
	touch $@

benchmarks/recast/node_modules: benchmarks/recast/package.json
	npm install --silent --no-package-lock --prefix benchmarks/recast
	touch $@
