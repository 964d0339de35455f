# `make differential HIVE=/path/to/hive` compares parse_url and URL coding with a real Hive 4.2.
HIVE ?= hive
DIFFERENTIAL_COUNT ?= 100000
DIFFERENTIAL_SEED ?= 1

.PHONY: differential
differential: $(BUILD)/hivesh
	$(PYTHON) tests/differential.py --hivesh $< --count $(DIFFERENTIAL_COUNT) \
	  --seed $(DIFFERENTIAL_SEED) '$(HIVE)'
