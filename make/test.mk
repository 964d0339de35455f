# `make test` runs every test; `make test TESTS='tests/test_cases.py -k parse_url'` runs some.
PYTEST ?= pytest
TESTS = tests
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*_test.c))

.PHONY: test
test: $(BUILD)/hivesh $(UNIT_TESTS)
	@HIVESH=$(abspath $<) $(PYTEST) $(TESTS)

$(BUILD)/libhivesh.a: $(filter-out %/main.o,$(OBJECTS))
	@rm -f $@
	$(AR) rcs $@ $^

$(UNIT_TESTS): %: %.o $(BUILD)/libhivesh.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_LIBRARIES) -lcmocka

-include $(UNIT_TESTS:=.d)
