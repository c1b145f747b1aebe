# `sam build` runs this from a copy of the folder. The project's own Makefile has the tools.
build-Layer:
	@$(MAKE) --silent -C "$$(dirname "$(MAKEFILE_LIST)")/.." package WHAT=layer
