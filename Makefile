.DEFAULT_GOAL := help
PYTHON ?= python3
UV := .tools/uv/bin/uv
BIN := .venv/bin
INSTALLED := .venv/.installed
LOCK := $(UV) pip compile --quiet --universal --generate-hashes --no-header --no-annotate

.PHONY: help install run test test-slow lint format check lock

help: ## List these targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | awk -F ':.*## ' '{printf "  %-14s %s\n", $$1, $$2}'

$(UV):
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet 'uv>=0.13,<0.14'

$(INSTALLED): pyproject.toml locks/dev.txt | $(UV)
	@test -x $(BIN)/python || $(UV) venv --quiet --python .tools/uv/bin/python .venv
	$(UV) pip install --quiet --python $(BIN)/python --compile-bytecode --require-hashes -r locks/dev.txt
	$(UV) pip install --quiet --python $(BIN)/python --no-deps --editable .
	@touch $@

install: $(INSTALLED) ## Set up .venv, with the `riddler` command in .venv/bin

run: $(INSTALLED) ## Serve the whole stack on 127.0.0.1 (ARGS="--port 9000" passes flags)
	@$(BIN)/riddler serve $(ARGS)

test: $(INSTALLED) ## Run the tests
	$(BIN)/pytest -q -n auto $(ARGS)

test-slow: $(INSTALLED) ## Run the slow tests
	$(BIN)/pytest -q -m slow $(ARGS)

lint: $(INSTALLED) ## Run ruff, mypy, import-linter and cfn-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/cfn-lint template.yaml

format: $(INSTALLED) ## Format the code
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

lock: | $(UV) ## Bring locks/ in step with pyproject.toml (ARGS=--upgrade for newer versions)
	$(LOCK) --python-version 3.11 pyproject.toml --group dev -o locks/dev.txt $(ARGS)
	$(LOCK) --python-version 3.13 --group layer -c locks/dev.txt -o locks/layer.txt
	$(LOCK) --python-version 3.13 --group discord -c locks/dev.txt -o locks/discord.txt
