"""The whole stack on one machine, run from the template with no AWS account and no Docker."""
