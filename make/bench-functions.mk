# make bench-functions FUNCTIONS="--rows 200000 upper md5": see tests/bench/functions.py --help.
.PHONY: bench-functions

bench-functions: $(BUILD)/hivesh
	$(PYTHON) tests/bench/functions.py --hivesh $< $(FUNCTIONS)
