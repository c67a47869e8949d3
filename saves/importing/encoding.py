"""Bytes to text, for files that may be in an old code page."""

import re

from core.wording.language import _
from saves.files.decoding import encoding_of, line_of
from saves.importing.found import Collector, Unusable, WrongKind

_GARBLED = re.compile(r"\ufffd|\?{4}|Ã[\xa0-\xbf]|â€|вЂ|(?:[ÐÑ][\xa0-\xbf]){2}|Р[°µѕё]")


def text_of(data: bytes, collector: Collector) -> str:
    if (encoding := encoding_of(data)) is None:
        raise WrongKind
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        reason = _("This is not UTF-8 text. Save the file as UTF-8.")
        raise Unusable(reason, line_of(error)) from None
    if not encoding.lower().startswith(("ascii", "utf-8")):
        name = encoding.upper().replace("WINDOWS", "Windows")
        collector.remark(_("The file was read as {encoding}.", encoding=name))
    return text


def warn_of_garbling(text: str, collector: Collector) -> None:
    if spoilt := _GARBLED.search(text):
        collector.remark(
            _("Some letters look garbled, as if once saved in the wrong encoding."),
            text.count("\n", 0, spoilt.start()) + 1,
        )
