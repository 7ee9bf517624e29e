VERSION := 1.0.0
PREFIX  ?= /usr/local
BUILD   ?= build
CFLAGS  ?= -O2 -g
PKG_CONFIG ?= pkg-config

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wformat=2 -Wcast-qual -Wwrite-strings -Wundef -Wfloat-conversion \
            -Wno-missing-field-initializers -Wno-pass-failed
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -DSLOSH_VERSION='"$(VERSION)"' -Iinclude
# After the caller's CFLAGS, because plain -O2 leaves the kernels five times slower.
KERNELS  ?= -O3 -fno-math-errno -fno-trapping-math -ffp-contract=fast

LIBRARIES      := ncursesw termkey inih
TEST_LIBRARIES := cmocka vterm
# Expanded only when used, so that `make setup` works before pkg-config is there.
flags = $(shell $(PKG_CONFIG) $1 2>/dev/null)

objects  = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $1))
programs = $(patsubst %.c,$(BUILD)/%,$(wildcard $1))
link     = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call flags,--libs $1) -lm

CORE  := $(call objects,$(addsuffix /*.c,src/base src/physics src/render src/modes)) $(BUILD)/builtin.o
FRONT := $(call objects,src/app/*.c src/term/*.c)

all: $(BUILD)/slosh

run: $(BUILD)/slosh
	@$(BUILD)/slosh $(ARGS)

setup:
	@CC='$(CC)' sh src/packaging/needs.sh install

# With `make -j setup run`, nothing is compiled until setup is done.
check-libraries: $(filter setup,$(MAKECMDGOALS))
	@PKG_CONFIG='$(PKG_CONFIG)' sh src/packaging/needs.sh check $(LIBRARIES)
check-test-libraries: check-libraries
	@PKG_CONFIG='$(PKG_CONFIG)' sh src/packaging/needs.sh check $(TEST_LIBRARIES)

$(BUILD)/slosh: $(BUILD)/src/main.o $(FRONT) $(CORE)
	@echo link $@
	@$(call link,$(LIBRARIES))

core: $(CORE)
$(CORE): EXTRA += $(KERNELS)
$(CORE): | $(filter setup,$(MAKECMDGOALS))
$(FRONT): EXTRA += $(call flags,--cflags-only-I $(LIBRARIES))
$(FRONT) $(BUILD)/src/main.o: | check-libraries

$(BUILD)/%.o: %.c
	@echo compile $<
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(EXTRA) -MMD -MP -c -o $@ $<

$(BUILD)/builtin.o: src/scenes/embed.sh src/scenes $(wildcard src/scenes/*.txt)
	@mkdir -p $(@D)
	@sh $< $(filter %.txt,$^) >$(@:.o=.c)
	@$(CC) $(LANGUAGE) -Isrc $(CFLAGS) -c -o $@ $(@:.o=.c)

clean:
	$(RM) -r $(BUILD)

include src/packaging/packaging.mk tests/tests.mk

.PHONY: all run setup check-libraries check-test-libraries core clean
.DELETE_ON_ERROR:
-include $(wildcard $(BUILD)/src/*.d $(BUILD)/*/*/*.d)
