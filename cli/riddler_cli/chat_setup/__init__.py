"""What `riddler chat setup` does for each platform."""
