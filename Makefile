.DEFAULT_GOAL := help
PYTHON ?= python3
UV := .tools/uv/bin/uv
BIN := .venv/bin
INSTALLED := .venv/.installed
LOCK := $(UV) pip compile --quiet --universal --generate-hashes --no-header --no-annotate

HOST_ARCH := $(subst aarch64,arm64,$(shell uname -m))
ARCH = arm64
BUILD = .aws-sam/$(ARCH)
PY313 := .tools/python313/bin/python
PACKAGE = $(PY313) -I scripts/package.py --uv $(UV) --arch $(ARCH)
SAM := SAM_CLI_TELEMETRY=0 .tools/sam/bin/sam
CONFIG := --config-file "$(CURDIR)/samconfig.toml"
TOOLS := $(basename $(notdir $(wildcard locks/tools/*.in)))

.PHONY: help install run test test-slow lint format check lock openapi bench
.PHONY: build package deploy invoke check-deploy
.PRECIOUS: .tools/%/.installed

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

openapi: $(INSTALLED) ## Write docs/openapi.json anew
	$(BIN)/python scripts/write_openapi.py docs/openapi.json

bench: $(INSTALLED) ## Build for this machine and run the benchmarks
	$(MAKE) build ARCH=$(HOST_ARCH)
	$(BIN)/python -m bench $(ARGS)

lock: | $(UV) ## Bring locks/ in step with pyproject.toml (ARGS=--upgrade for newer versions)
	$(LOCK) --python-version 3.11 pyproject.toml --group dev -o locks/dev.txt $(ARGS)
	$(LOCK) --python-version 3.13 --group layer -c locks/dev.txt -o locks/layer.txt
	$(LOCK) --python-version 3.13 --group discord -c locks/dev.txt -o locks/discord.txt
	for tool in $(TOOLS); do \
		$(LOCK) --python-version 3.11 locks/tools/$$tool.in -o locks/tools/$$tool.txt $(ARGS) || exit; \
	done

# Building and deploying

$(PY313): | $(UV)
	@python=$$(sh scripts/find-python.sh $(UV) "$(PYTHON313)") && \
		$(UV) venv --quiet --clear --python "$$python" .tools/python313

# Each tool has an environment of its own, because their requirements conflict.
.tools/%/.installed: locks/tools/%.txt | $(UV) $(PY313)
	$(UV) venv --quiet --clear --python $(PY313) $(@D)
	$(UV) pip install --quiet --python $(@D)/bin/python --compile-bytecode --require-hashes -r $<
	@touch $@

# The architecture is written into the built template, so the two cannot be deployed apart.
build: .tools/sam/.installed | $(PY313) ## Build into .aws-sam/arm64 (or ARCH=x86_64)
	@mkdir -p "$(dir $(BUILD))"
	sed 's/arm64/$(ARCH)/' template.yaml > "$(BUILD).yaml"
	$(SAM) build $(CONFIG) --template "$(BUILD).yaml" --base-dir . --build-dir "$(BUILD)"
	$(PACKAGE) handlers "$(BUILD)"

# For `sam build`, which comes here through shared/Makefile and functions/*/Makefile.
package: | $(UV) $(PY313)
	$(PACKAGE) $(WHAT) "$(ARTIFACTS_DIR)"
