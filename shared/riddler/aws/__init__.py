"""The only deployed code that talks to AWS."""
