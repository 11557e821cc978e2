PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test

# TEXT reaches the shell through the environment, unexpanded, so that quotes and dollar signs in it stay text.
override TEXT := $(value TEXT)
export TEXT

run: .venv/.run
ifeq ($(value TEXT),)
	@$(BIN)/sentcomp compress "The city council, which met late on Tuesday, did not approve the new stadium plan, a spokeswoman said."
	@$(BIN)/sentcomp compress "Как сообщили в пресс-службе, из-за сильной метели аэропорт Казани не будет принимать самолёты до утра."
else
	@$(BIN)/sentcomp compress -- "$$TEXT"
endif

test: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/.test: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@ .venv/.run
