# `make deps` installs what the build lacks, and with `test`, `coverage`, `fuzz` or `lint` after it
# what those lack too.
.PHONY: deps
deps:
	@:

ifneq ($(filter deps,$(MAKECMDGOALS)),)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)

# Make brings an included file up to date before any goal, and then starts again. So even with -j,
# nothing is looked up or built until the packages are there.
ifndef MAKE_RESTARTS
.PHONY: look-for-packages
include $(BUILD)/deps.done
$(BUILD)/deps.done: look-for-packages
	@CC='$(CC)' tools/deps build $(subst coverage,test coverage,$(MAKECMDGOALS))
	@mkdir -p $(@D) && touch $@
endif
endif
