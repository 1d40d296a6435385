PYTHON ?= python3
BIN := .venv/bin
KERNEL := $(wildcard kernel/*.* kernel/*/*.*)
INCLUDES := import nanobind, sysconfig; \
	print("-isystem", nanobind.include_dir(), "-isystem", sysconfig.get_path("include"))

.PHONY: run test lint sanitize clean

run: .venv/.run
	@$(BIN)/lexiko $(ARGS)

test: .venv/.test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: .venv/.lint node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	$(BIN)/clang-format --dry-run --Werror $(KERNEL)
	printf '%s\n' $(filter %.cpp,$(KERNEL)) | xargs -P 2 -I FILE $(BIN)/clang-tidy --quiet FILE -- \
		-std=c++20 -Ikernel $$($(BIN)/python -c '$(INCLUDES)')

sanitize: .venv/.test
	scripts/sanitize.sh address
	scripts/sanitize.sh thread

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
