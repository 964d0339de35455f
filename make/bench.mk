# make bench BENCH="--rows 400000 --jobs host --formats tsv": see tests/bench/files.py --help.
# make bench-functions FUNCTIONS="--rows 200000 upper md5": see tests/bench/functions.py --help.
.PHONY: bench bench-startup bench-files bench-functions

# One after the other, under -j too, since each wants the machine to itself.
bench: $(BUILD)/hivesh
	@$(MAKE) --no-print-directory bench-startup
	@$(MAKE) --no-print-directory bench-files
	@$(MAKE) --no-print-directory bench-functions

bench-startup: $(BUILD)/hivesh
	$(PYTHON) tests/bench/startup.py --hivesh $<

bench-files: $(BUILD)/hivesh
	$(PYTHON) tests/bench/files.py --hivesh $< $(BENCH)

bench-functions: $(BUILD)/hivesh
	$(PYTHON) tests/bench/functions.py --hivesh $< $(FUNCTIONS)
