"""The day in a chat's heading, in whatever language the Discord client was using."""

import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache

# Discord's own languages. Left to try them all, dateparser takes seconds over what is no date.
_LANGUAGES = (
    "en ru de fr es pt it nl pl uk sv da nb fi cs hu ro bg el tr lt hr id vi th hi ja ko zh"
)


@lru_cache(maxsize=1000)
def read_day(words: str, today: date) -> tuple[date, ...]:
    """Each date that some words, such as `Yesterday at` or `03/11/2026`, can mean."""
    import dateparser  # Slow to import, and only a paste needs it.

    has_digits = re.search(r"\d", words)
    orders = ("YMD",) if re.match(r"\d{4}", words) else ("DMY", "MDY") if has_digits else ("DMY",)
    settings = {
        "RELATIVE_BASE": datetime.combine(today, time(12)),
        # Only the date is wanted. Without this, dateparser refuses a TZ that names no place.
        "TIMEZONE": "UTC",
        "PREFER_DATES_FROM": "past",
        "STRICT_PARSING": bool(has_digits),
    }
    readings = (
        dateparser.parse(
            words, languages=_LANGUAGES.split(), settings=settings | {"DATE_ORDER": order}
        )
        for order in orders
    )
    # Without a date, a heading names a day of the past week.
    earliest = date(2000, 1, 1) if has_digits else today - timedelta(days=7)
    latest = today + timedelta(days=366 if has_digits else 0)
    return tuple({each.date() for each in readings if each and earliest <= each.date() <= latest})
