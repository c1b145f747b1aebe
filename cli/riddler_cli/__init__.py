"""The `riddler` command and the local stack. Nothing here is deployed."""
