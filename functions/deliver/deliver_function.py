"""Posts queued events to their webhooks."""

from riddler.stream import jobs

handler = jobs.deliver
