# Tests, validation, benchmarks, fuzzing and lint.

# These link without ncurses and libtermkey, so they fail to link if the simulation code uses either.
CORE_TESTS  := $(call programs,tests/unit/test_*.c tests/physics/test_*.c)
VALIDATIONS := $(call programs,tests/physics/validate_*.c)
FRONT_TESTS := $(call programs,tests/app/test_*.c tests/terminal/test_*.c)
# These need other programs: tmux, screen, asciinema, three shells, cava, gnuplot and OpenSSH.
PEER_TESTS  := $(call programs,tests/terminal/with_*.c)
SSH_TEST    := $(call programs,tests/terminal/over_ssh.c)
SERVER_TEST := $(call programs,tests/terminal/on_server.c)
BENCHMARKS  := $(call programs,tests/bench/bench_*.c)
FRONT_PROGRAMS := $(FRONT_TESTS) $(PEER_TESTS) $(SSH_TEST) $(SERVER_TEST) $(BENCHMARKS)
TEST_OBJECTS   := $(filter-out $(BUILD)/tests/fuzz/%,$(call objects,tests/*/*.c))
SUPPORT := $(filter-out $(addsuffix .o,$(CORE_TESTS) $(VALIDATIONS) $(FRONT_PROGRAMS)),$(TEST_OBJECTS))

$(BUILD)/tests/%.o: EXTRA += -Itests $(call flags,--cflags-only-I $(TEST_LIBRARIES))
$(BUILD)/tests/bench/%.o: EXTRA += $(KERNELS)
$(TEST_OBJECTS): | check-test-libraries

$(BUILD)/support.a: $(SUPPORT)
	@$(RM) $@ && $(AR) rcs $@ $^
$(CORE_TESTS) $(VALIDATIONS): %: %.o $(BUILD)/support.a
	@$(call link,cmocka $(CORE_LIBRARIES))
$(FRONT_PROGRAMS): %: %.o $(BUILD)/support.a $(FRONT) | $(BUILD)/slosh
	@$(call link,$(LIBRARIES) $(TEST_LIBRARIES))

# This test has a sandbox that is built with three more materials.
WITH_ADDED_ROWS := $(BUILD)/tests/physics/test_added_materials
SANDBOX := $(filter $(BUILD)/src/modes/sandbox/%,$(CORE))
$(WITH_ADDED_ROWS): $(filter-out $(SANDBOX),$(CORE)) \
    $(SANDBOX:$(BUILD)/src/modes/sandbox/%=$(BUILD)/tests/added_rows/%)
$(BUILD)/tests/added_rows/%.o: src/modes/sandbox/%.c
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(CFLAGS) -O0 -Itests '-DMATERIAL_ROWS="physics/added_material_rows.h"' \
	    -MMD -MP -c -o $@ $<

# These tests have the example mode in their list of modes.
WITH_EXAMPLE := $(addprefix $(BUILD)/tests/,unit/test_contract unit/test_edits app/test_session)
$(WITH_EXAMPLE): $(filter-out %/sim/modes.o,$(CORE)) $(addprefix $(BUILD)/tests/example/,mode.o list.o)
$(filter-out $(WITH_EXAMPLE) $(WITH_ADDED_ROWS),$(CORE_TESTS) $(VALIDATIONS) $(FRONT_PROGRAMS)): $(CORE)
$(BUILD)/tests/example/list.o: src/sim/modes.c
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(CFLAGS) '-DMORE_MODES(X)=X(plate)' -MMD -MP -c -o $@ $<

# Runs a test program. No .run file is ever made, so the program runs each time.
%.run: %
	@SLOSH=$(abspath $(BUILD))/slosh $<

# Runs a test program and keeps its output for the total. A failure does not stop the other programs.
%.log: % FORCE
	@SLOSH=$(abspath $(BUILD))/slosh $< >$@ 2>&1; status=$$?; cat $@; printf '\nexit %d\n' $$status >>$@
FORCE:

# The longest programs start first, so that `make -j` does not end with one running alone.
LONG_TESTS := $(addprefix $(BUILD)/tests/,physics/test_sandbox_play terminal/test_terminals)
ALL_TESTS  := $(LONG_TESTS) $(filter-out $(LONG_TESTS),$(CORE_TESTS) $(FRONT_TESTS))
test: $(addsuffix .log,$(filter-out $(LEFT_OUT),$(ALL_TESTS)))
	@sh tests/support/total.sh $^
check: test
test-peers: $(PEER_TESTS:=.run)
test-ssh: $(SSH_TEST).run
test-server: $(SERVER_TEST)
	@$$([ $$(id -u) = 0 ] || echo sudo) env SLOSH=$(abspath $(BUILD))/slosh $<
validate: $(VALIDATIONS:=.run)
bench: bench-programs
	@tests/bench/links $(BUILD)/slosh
	@tests/bench/scenes $(BUILD)/slosh
	@tests/bench/multiplexers $(BUILD)/slosh
	@tests/bench/visitors $(BUILD)/slosh
bench-programs: $(BENCHMARKS)
	@set -e; for benchmark in $^; do $$benchmark; echo; done

SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
# The solvers leave out four slow UBSan checks, because ASan already checks the same pointers in a
# third of the time.
SANITIZED_KERNELS := $(KERNELS) -fno-sanitize=null,pointer-overflow,object-size,alignment
# clang adds ASan's checks after it vectorises, so the solvers run two to three times as fast.
test-sanitized:
	$(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitized CC=clang \
	    LEFT_OUT='%/test_kiosk %/test_puzzle_solutions' \
	    CFLAGS='-O1 -g $(SANITIZERS)' KERNELS='$(SANITIZED_KERNELS)'

FUZZERS := $(call programs,tests/fuzz/fuzz_*.c)
FUZZ_OPTIONS ?= -max_total_time=60
$(FUZZERS): %: %.o $(FRONT) $(CORE)
	@$(call link,$(LIBRARIES)) -fsanitize=fuzzer
# Each fuzzer has a target of its own, so that `make -j` runs them side by side.
run-fuzzers: $(FUZZERS:=.fuzz)
%.fuzz: %
	@mkdir -p $<.corpus
	@echo $<; $< -verbosity=0 -print_final_stats=1 -dict=tests/fuzz/words.dict -max_len=2048 \
	    -artifact_prefix=$<. $(FUZZ_OPTIONS) $<.corpus
fuzz:
	$(MAKE) --no-print-directory run-fuzzers BUILD=$(BUILD)/fuzz CC=clang KERNELS= \
	    CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link'

FILES ?= $(wildcard include/*/*.h include/*/*/*.h src/*.c src/*/*.[ch] src/*/*/*.[ch] tests/*/*.[ch])
format:
	@clang-format -i $(FILES)
lint:
	@clang-format --dry-run --Werror $(FILES)
	@sh tests/support/types_once.sh $(filter src/% include/%,$(FILES))
	@sh tests/support/layers.sh $(filter src/% include/%,$(FILES))
	@printf '%s\n' $(filter %.c,$(FILES)) | xargs -P 2 -I{} \
	    clang-tidy --quiet {} -- $(LANGUAGE) -Itests

.PHONY: FORCE check test test-peers test-ssh test-server test-sanitized validate bench bench-programs fuzz run-fuzzers format lint
