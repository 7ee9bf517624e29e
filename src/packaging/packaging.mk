# The targets that install slosh, and that make the source tarball and the Debian package.

MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/slosh
BASH_COMPLETION ?= $(PREFIX)/share/bash-completion/completions
ZSH_COMPLETION  ?= $(PREFIX)/share/zsh/site-functions
FISH_COMPLETION ?= $(PREFIX)/share/fish/vendor_completions.d

# The files that are installed besides the program, as SOURCE:DESTINATION pairs.
DATA = $(foreach n,1 5 7,man/slosh.$n:$(MANDIR)/man$n/slosh.$n) \
       man/slosh-sandbox.7:$(MANDIR)/man7/slosh-sandbox.7 \
       man/CHANGELOG.md:$(DOCDIR)/CHANGELOG.md \
       $(BUILD)/completion.bash:$(BASH_COMPLETION)/slosh \
       $(BUILD)/completion.zsh:$(ZSH_COMPLETION)/_slosh \
       $(BUILD)/completion.fish:$(FISH_COMPLETION)/slosh.fish

$(BUILD)/completion.%: $(BUILD)/slosh
	$< --completion $* >$@

install: $(BUILD)/slosh $(addprefix $(BUILD)/completion.,bash zsh fish)
	mkdir -p '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 $< '$(DESTDIR)$(PREFIX)/bin/slosh'
	@set -e; for pair in $(DATA); do to='$(DESTDIR)'$${pair#*:}; echo "install $$to"; \
	    mkdir -p "$${to%/*}"; install -m 644 "$${pair%%:*}" "$$to"; done

uninstall:
	$(RM) '$(DESTDIR)$(PREFIX)/bin/slosh'
	@set -e; for pair in $(DATA); do to='$(DESTDIR)'$${pair#*:}; echo "remove $$to"; \
	    $(RM) "$$to"; done

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/slosh-$(VERSION).tar.gz --sort=name --owner=0 --group=0 --numeric-owner \
	    --exclude=__pycache__ --transform 's,^,slosh-$(VERSION)/,' \
	    Makefile README.md src include tests man .ci .clang-format .clang-tidy

deb: $(BUILD)/slosh
	$(RM) -r $(BUILD)/deb
	umask 022 && $(MAKE) --no-print-directory install DESTDIR=$(abspath $(BUILD))/deb/debian/slosh \
	    PREFIX=/usr ZSH_COMPLETION=/usr/share/zsh/vendor-completions
	sh src/packaging/deb.sh $(BUILD)/deb $(VERSION) $(abspath $(BUILD))

.PHONY: install uninstall dist deb
