EXTRA_DIST += compat/toolkit/bisheng compat/toolkit/set_env.sh compat/toolkit/stage.sh

# It is made of links, which a wheel cannot hold: an empty toolkitdir leaves it out.
toolkitdir = $(pkgdatadir)/toolkit

install-data-hook: install-precompiled
	test -z '$(toolkitdir)' || $(srcdir)/compat/toolkit/stage.sh '$(DESTDIR)$(toolkitdir)' \
	  '$(DESTDIR)$(bindir)/asccpu' '$(DESTDIR)$(libdir)/libasccpu.so.0' '$(DESTDIR)$(compatdir)' \
	  '$(DESTDIR)$(datadir)/cmake'

uninstall-hook:
	test -z '$(toolkitdir)' || rm -rf '$(DESTDIR)$(toolkitdir)'
