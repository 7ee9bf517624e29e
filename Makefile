VERSION := 1.0.0
PREFIX  ?= /usr/local
BUILD   ?= build
CFLAGS  ?= -O2 -g
PKG_CONFIG ?= pkg-config

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wformat=2 -Wcast-qual -Wwrite-strings -Wundef -Wfloat-conversion -Wno-missing-field-initializers
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -DSLOSH_VERSION='"$(VERSION)"' -Iinclude
# After the caller's CFLAGS, because plain -O2 leaves the kernels five times slower.
KERNELS  ?= -O3 -fno-math-errno -fno-trapping-math -ffp-contract=fast

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $1))
programs = $(patsubst %.c,$(BUILD)/%,$(wildcard $1))

CORE  := $(call objects,$(addsuffix /*.c,src/base src/physics src/render src/modes)) $(BUILD)/builtin.o
FRONT := $(call objects,src/app/*.c src/term/*.c)
TESTS       := $(call programs,tests/unit/test_*.c tests/physics/test_*.c)
VALIDATIONS := $(call programs,tests/physics/validate_*.c)
BENCHMARKS  := $(call programs,tests/bench/bench_*.c)
SUPPORT := $(filter-out $(addsuffix .o,$(TESTS) $(VALIDATIONS) $(BENCHMARKS)), \
             $(call objects,tests/support/*.c tests/physics/*.c tests/bench/*.c))

all: $(BUILD)/slosh

$(BUILD)/slosh: $(BUILD)/src/main.o $(FRONT) $(CORE)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell $(PKG_CONFIG) --libs ncursesw termkey inih) -lm

$(CORE) $(call objects,tests/bench/*.c): EXTRA += $(KERNELS)
$(BUILD)/tests/%.o: EXTRA += -Itests -Isrc

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(EXTRA) -MMD -MP -c -o $@ $<

$(BUILD)/builtin.o: src/scenes/embed.sh src/scenes $(wildcard src/scenes/*.txt)
	@mkdir -p $(@D)
	sh $< $(filter %.txt,$^) >$(@:.o=.c)
	$(CC) $(LANGUAGE) -Isrc $(CFLAGS) -c -o $@ $(@:.o=.c)

$(BUILD)/support.a: $(SUPPORT)
	$(RM) $@ && $(AR) rcs $@ $^

$(TESTS) $(VALIDATIONS) $(BENCHMARKS): %: %.o $(BUILD)/support.a $(CORE)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell $(PKG_CONFIG) --libs cmocka) -lm

run_each = @status=0; for program in $1; do $$program || status=1; done; exit $$status

test: $(TESTS)
	$(call run_each,$^)
validate: $(VALIDATIONS)
	$(call run_each,$^)
bench: $(BENCHMARKS)
	$(call run_each,$^)

FILES ?= $(wildcard include/*/*.h src/*.c src/*/*.[ch] tests/*/*.[ch])
format:
	clang-format -i $(FILES)
lint:
	clang-format --dry-run --Werror $(FILES)
	printf '%s\n' $(filter %.c,$(FILES)) | xargs -P 2 -I{} \
	    clang-tidy --quiet {} -- $(LANGUAGE) -Itests -Isrc

clean:
	$(RM) -r $(BUILD)

.PHONY: all test validate bench format lint clean
-include $(wildcard $(BUILD)/src/*.d $(BUILD)/*/*/*.d)
