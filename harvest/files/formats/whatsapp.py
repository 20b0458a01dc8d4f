"""WhatsApp's export and copied messages, and any other log of `[stamp] Name: text`."""

from harvest.files.logs import BRACKETED, CLOCK, DATE, HALF_OF_DAY, log_format

_STAMP = rf"{BRACKETED}:? *|{DATE}[^\d\n]{{1,12}}{CLOCK}(?:[^\d:\n]{{0,14}}? [-–]|{HALF_OF_DAY}:?) +"
_NAME = r"<?(?P<name>(?<=<)[^>\n]{1,40}(?=> )|(?<!<)[^:\n]{1,80}?(?=[:：]))[:：>](?: |$)"

# A stamped line without a name is the app speaking.
TEXT = log_format(
    "whatsapp", rf"^[ \t]*(?P<stamp>{_STAMP})(?:{_NAME})?", member=r"_chat\.txt|[^/]*WhatsApp[^/]*\.txt"
)
