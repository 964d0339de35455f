# Running, installing and packaging. PREFIX and DESTDIR have their usual meanings.
VERSION = $(shell sed -n 's/.*HIVESH_VERSION "\(.*\)"/\1/p' src/shell/version.h)
INSTALLED_PROGRAM = $(DESTDIR)$(PREFIX)/bin/hivesh
INSTALLED_MANUAL = $(DESTDIR)$(PREFIX)/share/man/man1/hivesh.1
INSTALLED_COMPLETION = $(DESTDIR)$(PREFIX)/share/bash-completion/completions/hivesh

.PHONY: run install uninstall dist deb clean

run: $(BUILD)/hivesh
	@$<

install: $(BUILD)/hivesh
	install -D -m 755 $< '$(INSTALLED_PROGRAM)'
	install -D -m 644 docs/hivesh.1 '$(INSTALLED_MANUAL)'
	install -D -m 644 packaging/completion.bash '$(INSTALLED_COMPLETION)'

uninstall:
	rm -f '$(INSTALLED_PROGRAM)' '$(INSTALLED_MANUAL)' '$(INSTALLED_COMPLETION)'

# The source as last committed.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=hivesh-$(VERSION)/ -o $(BUILD)/hivesh-$(VERSION).tar.gz HEAD

deb: $(BUILD)/hivesh
	rm -rf $(BUILD)/package
	$(MAKE) install DESTDIR=$(BUILD)/package/debian/hivesh PREFIX=/usr
	packaging/make-deb $(VERSION) $(BUILD)/package $(BUILD)

clean:
	rm -rf $(BUILD)
