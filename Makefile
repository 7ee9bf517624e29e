VERSION := 1.2.0
prefix  ?= /usr/local
PREFIX  ?= $(prefix)
BUILD   ?= build
CFLAGS  ?= -O2 -g
PKG_CONFIG ?= pkg-config

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wformat=2 -Wcast-qual -Wwrite-strings -Wundef -Wfloat-conversion \
            -Wno-missing-field-initializers -Wno-pass-failed
# Not _XOPEN_SOURCE, which hides SIGWINCH and more on macOS and the BSDs.
LANGUAGE := -std=c11 -D_GNU_SOURCE -DSLOSH_VERSION='"$(VERSION)"' -Iinclude -Isrc -pthread
# Flags for the simulation code. They come after the caller's CFLAGS, because with plain -O2 the
# solvers' inner loops are five times slower.
KERNELS  ?= -O3 -fno-math-errno -fno-trapping-math -ffp-contract=fast

CORE_LIBRARIES := libpng
LIBRARIES      := ncursesw termkey inih $(CORE_LIBRARIES)
TEST_LIBRARIES := cmocka vterm
# Expanded only when used, so that `make setup` works before pkg-config is there.
flags = $(shell $(FIND) $1 2>/dev/null)
# macOS has an ncurses that is too old, and Homebrew keeps its newer one off the search path.
BREWED := $(wildcard $(addsuffix /opt/ncurses/lib/pkgconfig,/opt/homebrew /usr/local))
FIND   := $(if $(BREWED),env PKG_CONFIG_PATH=$(firstword $(BREWED)):$(PKG_CONFIG_PATH) )$(PKG_CONFIG)

objects  = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $1))
programs = $(patsubst %.c,$(BUILD)/%,$(wildcard $1))
link     = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(call flags,--libs $1) -lm -pthread

# CORE is the simulation and its picture, which need no terminal. FRONT is the rest of the program.
CORE_FOLDERS := src/base src/formats src/physics src/physics/* src/render src/kit src/modes/* src/sim
CORE  := $(call objects,$(addsuffix /*.c,$(CORE_FOLDERS))) $(BUILD)/builtin.o
FRONT := $(call objects,src/term/*.c src/link/*.c src/ui/*.c src/cli/*.c src/app/*.c)

all: $(BUILD)/slosh

run: $(BUILD)/slosh
	@$(BUILD)/slosh $(ARGS)

# `make setup` installs the tests' libraries too, unless none of the other goals needs them.
OTHER_GOALS := $(filter-out setup,$(MAKECMDGOALS))
FOR_TESTS   := $(if $(OTHER_GOALS),$(filter-out all run install dist deb clean,$(OTHER_GOALS)),yes)
setup:
	@CC='$(CC)' PKG_CONFIG='$(FIND)' sh src/packaging/needs.sh install cc pkg-config $(LIBRARIES) \
	    $(if $(FOR_TESTS),$(TEST_LIBRARIES))

# With `make -j setup run`, nothing is compiled until setup is done.
check-libraries: $(filter setup,$(MAKECMDGOALS))
	@PKG_CONFIG='$(FIND)' sh src/packaging/needs.sh check $(LIBRARIES)
check-test-libraries: check-libraries
	@PKG_CONFIG='$(FIND)' sh src/packaging/needs.sh check $(TEST_LIBRARIES)

$(BUILD)/slosh: $(BUILD)/src/main.o $(FRONT) $(CORE)
	@echo link $@
	@$(call link,$(LIBRARIES))

core: $(CORE)
$(CORE): EXTRA += $(KERNELS) $(call flags,--cflags-only-I $(CORE_LIBRARIES))
$(CORE): | $(filter setup,$(MAKECMDGOALS))
$(FRONT): EXTRA += $(call flags,--cflags-only-I $(LIBRARIES))
$(FRONT) $(BUILD)/src/main.o: | check-libraries

# These use VERSION.
$(BUILD)/src/main.o $(BUILD)/tests/app/test_command_line.o: Makefile

$(BUILD)/%.o: %.c
	@echo compile $<
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(EXTRA) -MMD -MP -c -o $@ $<

$(BUILD)/builtin.o: src/sim/embed.sh $(wildcard src/modes/* src/modes/*/*.txt src/modes/*/*.slosh) \
    $(sort $(wildcard src/modes/*/puzzles src/modes/*/puzzles/*.slosh))
	@mkdir -p $(@D)
	@sh $< $(filter %.txt %.slosh,$^) >$(@:.o=.c)
	@$(CC) $(LANGUAGE) $(CFLAGS) -c -o $@ $(@:.o=.c)

clean:
	$(RM) -r $(BUILD)

include src/packaging/packaging.mk tests/tests.mk

.PHONY: all run setup check-libraries check-test-libraries core clean
.DELETE_ON_ERROR:
-include $(wildcard $(BUILD)/src/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
