# Each target sets up what it needs, in a virtual environment of its own.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint benchmark site docs

demo: $(VENV)/.product
	$(BIN)/tiebreak standings example:open

test: $(VENV)/.tools
	$(BIN)/python -m pytest -n auto

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

benchmark: $(VENV)/.tools
	$(BIN)/python -m benchmarks

site: $(VENV)/.tools
	$(BIN)/python -m tools.make_site

docs: $(VENV)/.product
	$(BIN)/python -m tools.reference

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.product: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.tools: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test,lint]'
	touch $@ $(VENV)/.product
