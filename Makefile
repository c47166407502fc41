# Every target sets up what it needs in .venv. All it takes is Python 3.11 or newer.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo run test check screenshots bench

demo: .venv/installed
	$(BIN)/slotkeeper demo

run: .venv/installed
	$(BIN)/slotkeeper run

# Tests spend part of their time waiting for servers, so there are more workers than cores.
test: .venv/installed-dev
	$(BIN)/pytest --dist worksteal -n $$($(BIN)/python -c 'import os; print(min(os.cpu_count() + 2, 12))')

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Chromium and fonts: on Debian, chromium fonts-noto-color-emoji fonts-roboto-unhinted.
screenshots: .venv/installed-dev
	$(BIN)/python -m docs.screenshots $(SCENES)

# pip, not python, marks a finished environment: Debian without python3-venv leaves one with only the latter.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Slotkeeper needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/installed
