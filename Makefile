# `make` builds build/hivesh. See README.md for the other targets.
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
PYTHON ?= python3

LIBRARIES = readline liburiparser libpcre2-8 icu-uc icu-i18n libpsl libxml-2.0 libisal nettle gmp
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
  -Wno-unused-parameter -Wno-missing-field-initializers

# Looked up on first use, which is after `deps` has run.
LIBRARY_CFLAGS = $(eval LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES))))$(LIBRARY_CFLAGS)
COMPILE_FLAGS = -std=gnu11 -D_GNU_SOURCE -pthread -Isrc -I$(BUILD)/generated $(LIBRARY_CFLAGS) $(WARNINGS) $(CPPFLAGS)
LINK_LIBRARIES = -pthread -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES)) -lm $(LDLIBS)

SOURCES = $(wildcard src/*/*.c)
GENERATED = hiveql help_files
OBJECTS = $(SOURCES:%.c=$(BUILD)/%.o) $(GENERATED:%=$(BUILD)/generated/%.o)

$(BUILD)/hivesh: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LINK_LIBRARIES)

$(BUILD)/%.o: %.c | $(BUILD)/generated/hiveql.c
	@mkdir -p $(@D)
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/generated/%.o: $(BUILD)/generated/%.c
	$(CC) $(COMPILE_FLAGS) $(CFLAGS) -w -MMD -MP -c -o $@ $<

# Without -c, lemon folds rules into default actions, and an error cannot say what was expected.
$(BUILD)/generated/hiveql.c: grammar/hiveql.y
	@mkdir -p $(@D)
	lemon -c -q -d$(@D) $<

$(BUILD)/generated/hiveql.h: $(BUILD)/generated/hiveql.c ;

$(BUILD)/generated/help_files.c: tools/embed-help $(shell find help)
	@mkdir -p $(@D)
	tools/embed-help >$@

$(BUILD)/src/functions/registry.o: $(BUILD)/generated/families.inc
$(BUILD)/generated/families.inc: $(wildcard src/functions/*.c)
	@mkdir -p $(@D)
	sed -n 's/^const Family \([a-z0-9_]*\) =.*/FAMILY(\1)/p' $^ >$@

include $(wildcard make/*.mk)

.DELETE_ON_ERROR:
-include $(OBJECTS:.o=.d)
