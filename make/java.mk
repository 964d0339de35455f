# The Java side (java/) is compiled if a JDK is there, and carried inside the program.
JAVAC ?= javac
SAXON_JAR ?= /usr/share/java/Saxon-HE.jar

# Names the tools that were found, and changes only when they do: a JDK installed later is noticed.
JAVA_TOOLS = $(realpath $(shell command -v $(JAVAC))) $(wildcard $(SAXON_JAR))
.PHONY: look-for-java
$(BUILD)/generated/java_tools: look-for-java
	@mkdir -p $(@D)
	@echo '$(JAVA_TOOLS)' | cmp -s - $@ || echo '$(JAVA_TOOLS)' >$@

$(BUILD)/generated/java_side.h: tools/embed-java $(BUILD)/generated/java_tools \
    $(shell find java -name '*.java')
	tools/embed-java '$(JAVAC)' '$(SAXON_JAR)' $(BUILD)/java >$@

JNI_INCLUDE = $(patsubst %/bin/javac,%/include,$(realpath $(shell command -v $(JAVAC))))
JAVA_SIDE_USERS = $(BUILD)/src/udf/jvm.o tidy/src/udf/jvm.c
$(BUILD)/src/udf/jvm.o tidy: $(BUILD)/generated/java_side.h
$(JAVA_SIDE_USERS): COMPILE_FLAGS += $(addprefix -isystem ,$(JNI_INCLUDE) $(JNI_INCLUDE:=/linux))
LINK_LIBRARIES += -ldl

# make bench-java BENCH="--hive /path/to/hive"
.PHONY: bench-java
bench-java: $(BUILD)/hivesh
	$(PYTHON) tests/bench/java_udf.py --hivesh $< $(BENCH)
