# `make lint` checks layout, C and Python; `make tidy FILES=src/url/hive.c` checks some C files.
C_FILES = $(wildcard src/*/*.[ch] tests/*/*.[ch])
PYTHON_FILES = $(wildcard tests/*.py tests/*/*.py tools/*.py)
FILES = $(SOURCES)

.PHONY: lint tidy format check-format check-python check-scripts

lint: check-format check-python check-scripts tidy

tidy: $(patsubst %,tidy/%,$(filter %.c,$(FILES)))

tidy/%: $(BUILD)/generated/families.inc $(BUILD)/generated/hiveql.c
	@clang-tidy --quiet $* -- $(COMPILE_FLAGS) -fno-caret-diagnostics

format:
	clang-format -i $(C_FILES)
	ruff format $(PYTHON_FILES)

check-format:
	@clang-format --dry-run -Werror $(C_FILES)

check-python:
	ruff check $(PYTHON_FILES)
	ruff format --check $(PYTHON_FILES)
	mypy $(filter tools/%,$(PYTHON_FILES))
	mypy --allow-untyped-defs $(filter tests/%,$(PYTHON_FILES))

check-scripts:
	shellcheck -s bash packaging/completion.bash
	shellcheck $(shell grep -ls '^#!/bin/\(ba\)\?sh' .ci/* packaging/* tools/*)
