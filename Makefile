# CH is the start of a notebook's name, as in `make check CH=06`. Without it: every notebook.
PYTHON ?= python3
BIN := .venv/bin
SCRIPTS := book/_scripts
TOOLS := $(BIN)/python -m book._tools
PYTEST := -m pytest --numprocesses=auto --dist=loadfile
UNIT_TESTS := $(PYTEST) tests $(addprefix --ignore=tests/,browser toolchain chapters kit)
DOCTESTS := -m pytest --doctest-modules lib
export OMP_NUM_THREADS := 1
export OPENBLAS_NUM_THREADS := 1

.PHONY: book kit mark serve study chapter refresh check translations waiting lab lint bench pins venv
.PHONY: test test-all test-rest test-code test-unit test-tools
.PHONY: test-chapters test-site test-kit test-oldest test-peers
.NOTPARALLEL:

book study: venv
	@$(TOOLS) $@

# PART is pdf, slides or sheets. Without it: all three.
kit: .venv/kit-installed
	@$(TOOLS) $@ $(PART)

.venv/kit-installed: book/_kit/requirements.txt | venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r $<
	touch $@

# FOLDER reaches the shell as a variable, so that no character in it needs quoting.
mark: venv
	@$(BIN)/python -m book._kit.marking "$${FOLDER:?Name the folder, as in: make mark FOLDER=handed-in}" $(OPTIONS)

serve: venv
	@$(TOOLS) $@ $(PORT)

refresh check translations waiting: venv
	@$(TOOLS) $@ $(CH)

# EDITION=zh builds the page in Chinese.
chapter: venv
	@$(TOOLS) $@ $(CH) $(addprefix --edition=,$(EDITION))

lab: venv
	JUPYTER_PATH="$(CURDIR)/book/_lab" $(BIN)/jupyter lab book/intro.ipynb --ServerApp.root_dir=.

test: test-code check

test-all: test test-rest

test-rest: test-chapters test-site test-kit test-oldest test-peers

test-code: lint test-unit test-tools

lint: venv $(SCRIPTS)/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy lib
	npm --prefix $(SCRIPTS) run --silent lint

$(SCRIPTS)/node_modules/.package-lock.json: $(SCRIPTS)/package-lock.json
	@command -v npm > /dev/null || { echo "Linting the scripts needs Node.js 20 or later, with npm."; exit 1; }
	npm --prefix $(SCRIPTS) ci --no-audit --no-fund --ignore-scripts

test-unit: venv
	$(BIN)/python $(UNIT_TESTS)
	$(BIN)/python $(DOCTESTS)

test-tools: venv
	$(BIN)/python $(PYTEST) tests/toolchain

test-chapters: venv
	$(BIN)/pytest --numprocesses=auto tests/chapters

test-site: kit
	$(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup \
		--no-loadscope-reorder tests/browser

test-kit: kit
	$(BIN)/python $(PYTEST) tests/kit

test-oldest: .venv-oldest/installed
	.venv-oldest/bin/python $(UNIT_TESTS) -W error
	.venv-oldest/bin/python $(DOCTESTS) -W error

.venv-oldest/installed: requirements.txt pyproject.toml book/_tools/oldest.py
	$(PYTHON) -m venv --clear .venv-oldest
	.venv-oldest/bin/python book/_tools/oldest.py > .venv-oldest/requirements.txt
	.venv-oldest/bin/python -m pip install --quiet --no-compile -r .venv-oldest/requirements.txt
	touch $@

# Needs R with glmnet. PyTorch and Keras are large, so they get an environment of their own.
test-peers: .venv-peers/installed
	.venv-peers/bin/python -m pytest tests/peers

.venv-peers/installed: tests/peers/requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet -r tests/peers/requirements.txt
	touch $@

bench: venv
	$(BIN)/python -m tests.benchmarks

# Needs uv. Versions already in requirements.txt are kept; UPGRADE=--upgrade moves them on.
pins:
	mkdir -p _build
	tail -n +3 requirements.txt > _build/pins.txt
	uv pip compile pyproject.toml --group book --group test --universal --fork-strategy fewest \
		--python-version 3.11 --no-header --no-annotate --quiet -o _build/pins.txt $(UPGRADE)
	head -n 2 requirements.txt | cat - _build/pins.txt > _build/requirements.txt
	mv _build/requirements.txt requirements.txt

# .venv/installed is a copy of the requirements that were last installed.
venv:
	@cmp -s requirements.txt .venv/installed || $(PYTHON) book/_tools/install.py
