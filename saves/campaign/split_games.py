"""All the games that one chase has become, however often it split."""

from pathlib import Path

from saves.campaign.folder import Campaign
from saves.campaign.summaries import Summary, summarise


def games_of_split(path: Path) -> list[Summary]:
    """The others, in a ring that starts after this one: taking the first each time visits all."""
    own, ids = path.resolve(), summarise(path).split_ids
    games = {each.resolve(): summarise(each) for each in Campaign.of(path).games("", "archive")}
    games.pop(own, None)
    found: dict[Path, Summary] = {}
    while tied := [each for each, game in games.items() if ids & game.split_ids]:
        for each in tied:
            found[each] = games.pop(each)
            ids |= found[each].split_ids
    return [found[each] for each in sorted(found, key=lambda each: (each < own, each))]
