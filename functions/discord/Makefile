# `sam build` runs this from a copy of the folder. It adds locks/discord.txt to the handler.
build-DiscordFunction:
	@$(MAKE) --silent -C "$$(dirname "$(MAKEFILE_LIST)")/../.." package WHAT=discord
