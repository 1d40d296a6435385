PYTHON ?= python3
BIN := .venv/bin
KERNEL := $(wildcard kernel/*.* kernel/*/*.*)
AVX2 := kernel/movegen/generator_avx2.cpp
INCLUDES := import nanobind, sysconfig; \
	print("-isystem", nanobind.include_dir(), "-isystem", sysconfig.get_path("include"))

# Otherwise each process that a test starts would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test examples messages lint lint-python lint-web lint-kernel sanitize sanitize-address sanitize-thread clean

run: .venv/.run
	@$(BIN)/lexiko $(ARGS)

test: .venv/.test
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

examples: .venv/.test
	$(BIN)/python examples/bot.py
	$(BIN)/python examples/learn.py
	$(BIN)/jupyter-execute examples/selfplay.ipynb

messages: .venv/.run
	$(BIN)/python scripts/messages.py $(ARGS)

lint: lint-kernel lint-python lint-web

lint-python: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: node_modules .venv/.test
	npm run --silent lint

# As one file, the standard headers are read once. The analyser follows an included source only
# from a file of this name.
lint-kernel: .venv/.test
	$(BIN)/clang-format --dry-run --Werror $(KERNEL)
	@mkdir -p build
	@printf '#include "%s"  // NOLINT(bugprone-suspicious-include)\n' \
		$(filter-out $(AVX2),$(filter %.cpp,$(KERNEL))) > build/UnifiedSource.cpp
	$(BIN)/clang-tidy --quiet build/UnifiedSource.cpp $(AVX2) -- \
		-std=c++20 -I. -Ikernel $$($(BIN)/python -c '$(INCLUDES)')

sanitize: sanitize-address sanitize-thread

sanitize-address sanitize-thread: sanitize-%: .venv/.test
	scripts/sanitize.sh $*

clean:
	rm -rf .venv build dist node_modules

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml CMakeLists.txt $(KERNEL) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[scan]"
	@touch $@

.venv/.test: pyproject.toml CMakeLists.txt $(KERNEL) | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[test,lint]"
	@touch .venv/.run .venv/.test
