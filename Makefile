PYTHON ?= python3
BIN := .venv/bin
KERNEL := $(wildcard kernel/*.* kernel/*/*.*)

.PHONY: run test lint clean

run: .venv/.run
	@$(BIN)/lexiko play $(ARGS)

test: .venv/.test
	$(BIN)/pytest $(ARGS)

lint: .venv/.lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	$(BIN)/clang-format --dry-run --Werror $(KERNEL)

clean:
	rm -rf .venv build dist node_modules

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml CMakeLists.txt $(KERNEL) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.test .venv/.lint: pyproject.toml CMakeLists.txt $(KERNEL) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	@touch .venv/.run .venv/.test .venv/.lint
