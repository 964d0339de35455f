# `make differential HIVE=/path/to/hive` compares parse_url and URL coding with a real Hive 4.2.
# `make differential-expressions HIVE=...` compares random nested expressions. It keeps Hive's
# answers in the build folder, so a second run asks only for new ones.
HIVE ?= hive
DIFFERENTIAL_COUNT ?= 100000
DIFFERENTIAL_SEED ?= 1
EXPRESSION_COUNT ?= 20000

.PHONY: differential differential-expressions
differential: $(BUILD)/hivesh
	$(PYTHON) tests/differential.py --hivesh $< --count $(DIFFERENTIAL_COUNT) \
	  --seed $(DIFFERENTIAL_SEED) '$(HIVE)'

differential-expressions: $(BUILD)/hivesh
	$(PYTHON) tests/differential_expressions.py --hivesh $< --count $(EXPRESSION_COUNT) \
	  --seed $(DIFFERENTIAL_SEED) --answers $(BUILD)/expression-answers.json '$(HIVE)'
