"""The edge for stream and queue records: parse, call a use case, report what failed."""
