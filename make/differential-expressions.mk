# `make differential-expressions HIVE=/path/to/hive` compares random nested expressions with a real
# Hive 4.2. Its answers are kept in the build folder, so a second run asks only for new ones.
EXPRESSION_COUNT ?= 20000

.PHONY: differential-expressions
differential-expressions: $(BUILD)/hivesh
	$(PYTHON) tests/differential_expressions.py --hivesh $< --count $(EXPRESSION_COUNT) \
	  --seed $(DIFFERENTIAL_SEED) --answers $(BUILD)/expression-answers.json '$(HIVE)'
