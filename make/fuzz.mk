# `make fuzz` runs each target in tests/fuzz for ten minutes, under libFuzzer, ASan and UBSan.
# `make fuzz/regex FUZZ_SECONDS=30` runs one. An input that fails is left in build/fuzz/findings,
# and `build/fuzz/tests/fuzz/regex_fuzz FILE` runs it again.
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_TARGETS = $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_CFLAGS = -O1 -g -fno-omit-frame-pointer -fsanitize=fuzzer-no-link,address,undefined \
  -fno-sanitize-recover=all -D__SANITIZE_ADDRESS__
FUZZ_PROGRAMS = $(FUZZ_TARGETS:%=$(BUILD)/tests/fuzz/%_fuzz)

.PHONY: fuzz fuzz-build fuzz-programs

fuzz: $(FUZZ_TARGETS:%=fuzz/%)

fuzz/%: fuzz-build
	$(FUZZ_BUILD)/tests/fuzz/$*_fuzz $(FUZZ_BUILD)/corpus/$* -dict=$(FUZZ_BUILD)/corpus/$*.dict \
	  -artifact_prefix=$(FUZZ_BUILD)/findings/$*- -max_total_time=$(FUZZ_SECONDS) -max_len=2048 \
	  -timeout=60 -entropic_scale_per_exec_time=1 -verbosity=0 -print_final_stats=1 $(FUZZ_FLAGS)

fuzz-build:
	@$(MAKE) --no-print-directory fuzz-programs BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' \
	  CFLAGS='$(FUZZ_CFLAGS)'
	@mkdir -p $(FUZZ_BUILD)/findings
	@$(PYTHON) tests/fuzz/seeds.py $(FUZZ_BUILD)/corpus

fuzz-programs: $(FUZZ_PROGRAMS)

$(FUZZ_PROGRAMS): %: %.o $(BUILD)/tests/fuzz/support.o $(filter-out %/main.o,$(OBJECTS))
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LINK_LIBRARIES) \
	  -Wl,--wrap=call_may_allocate,--wrap=formatter_add

-include $(wildcard $(BUILD)/tests/fuzz/*.d)
