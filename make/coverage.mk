# `make coverage` runs the tests on a build that counts lines. It prints the ten files with the most
# lines never run, then the total, and fails below COVERAGE_LEAST per cent.
COVERAGE_LEAST ?= 95
COVERAGE_BUILD = $(BUILD)/coverage
COVERAGE_CFLAGS = -O0 --coverage -fprofile-update=atomic
COVERAGE_REPORT = $(COVERAGE_BUILD)/lines.txt

.PHONY: coverage
coverage:
	@rm -f $(COVERAGE_REPORT) $(COVERAGE_BUILD)/src/*/*.gcda
	@$(MAKE) --no-print-directory test BUILD=$(COVERAGE_BUILD) CFLAGS='$(COVERAGE_CFLAGS)'
	@gcovr $(COVERAGE_BUILD)/src --filter src/ --sort-uncovered --txt $(COVERAGE_REPORT) \
	  --fail-under-line $(COVERAGE_LEAST); status=$$?; \
	grep '^File ' $(COVERAGE_REPORT); tail -n 13 $(COVERAGE_REPORT); \
	echo "Every file is in $(COVERAGE_REPORT)"; exit $$status
