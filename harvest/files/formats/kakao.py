"""KakaoTalk's text, from a computer or a phone."""

from harvest.files.logs import TIME_OF_DAY, log_format

_DATE = r"\d{4}[년年./-] ?\d\d?[월月./-] ?\d\d?[일日.]?|\w{3,9} \d\d?, \d{4}|\d\d? \w{3,9} \d{4}"

COMPUTER = log_format("kakaotalk", rf"^\[(?P<name>[^\n]{{1,80}}?)\] \[{TIME_OF_DAY}\] ?", sign="] [")
PHONE = log_format(
    "kakaotalk-phone",
    rf"^(?P<stamp>(?:{_DATE}),? (?:at )?{TIME_OF_DAY})(?:[,:] (?:(?P<name>[^\n]{{1,80}}?) :(?: |$))?| *$)",
    sign=" : ",
)
