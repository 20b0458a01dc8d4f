"""Messages copied from GroupMe's site, where each avatar leaves its label."""

from harvest.files.logs import log_format

COPY = log_format("groupme-copy", r"^Avatar *\n\n?(?P<name>[^\n]{1,80})$", sign="Avatar")
