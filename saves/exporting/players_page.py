"""A page that follows a game, for players who have no terminal."""

from collections.abc import Iterator
from contextlib import suppress

from core.engine.history import History
from core.engine.players import players_copy
from core.errors import GetawayError
from core.games import narrator_for
from core.reading.values import fold_keys, read_flag
from core.wording.language import _
from core.wording.log import folded, read_log
from core.wording.narrator import Pursuit, Track
from saves.campaign.shelves import campaign_folder
from saves.exporting import page, story
from saves.exporting.chapters import Chapter, decision
from saves.exporting.escaping import as_html
from saves.files import config, disk
from saves.files.names import LIBRARY_NAME
from saves.game.file import GameFile

_RELOAD_SECONDS = 15
_STYLE = """
:root { --quarry: #1c6b45; --hunter: #a8392b; --card: #fffdf8; }
@media (prefers-color-scheme: dark) {
  :root { --quarry: #7fd1a3; --hunter: #f09a86; --card: #1f252e; } }
body { margin: 1.25rem auto; } h1 { font-size: 1.7rem; margin: 0 0 .8rem; }
.status { background: var(--card); border: 1px solid var(--rule); border-radius: .7rem;
  padding: .9rem 1rem; margin-bottom: 1.25rem; }
.status h2 { margin: 0 0 .5rem; font-size: 1.35rem; color: var(--day); }
.status p { margin: .3rem 0 0; color: var(--soft); }
.status .waiting { color: var(--mark); font-weight: bold; margin-top: .6rem; }
.sides { display: flex; justify-content: space-between; gap: 1rem; font-weight: bold; }
.sides :last-child { text-align: right; }
.quarry { color: var(--quarry); } .hunter { color: var(--hunter); }
.track { display: flex; gap: .25rem; margin: .5rem 0; }
.track i { flex: 1; height: 1.2rem; border: 2px solid var(--soft); border-radius: .3rem; }
.track .won { background: var(--quarry); border-color: var(--quarry); }
.lane { display: flex; align-items: center; margin: .5rem 0; font-size: 1.3rem; }
.lane i { flex: 1; border-top: 2px dotted var(--soft); }
.lane .gap { flex: 0 1 auto; border-top: 4px solid var(--mark); }
"""


def refresh_page(file: GameFile, history: History | None = None) -> None:
    """Rewrite a game's page, if its campaign has them. A failure is passed over.

    A thread gives a `history.draft()`, so that play may go on meanwhile.
    """
    folder = campaign_folder(file.path)
    with suppress(GetawayError, OSError):
        switches = fold_keys(config.read_top(folder / LIBRARY_NAME))
        if read_flag(switches.get("players_pages", False)):
            html = "\n".join(_page(players_copy(history or file.history)))
            disk.rewrite(folder / "shared" / f"{file.path.stem}.html", f"{html}\n".encode())


def _page(public: History) -> Iterator[str]:
    narrator, state, log = narrator_for(public.game), public.state, read_log(public)
    chapter = Chapter.of_lines(public, folded(log))
    reload = f'<meta http-equiv="refresh" content="{_RELOAD_SECONDS}">'
    yield from page.head(chapter.title, f"{reload}\n<style>{_STYLE}</style>")
    yield f'<h1>{as_html(chapter.title)}</h1>\n<div class="status">'
    yield f"<h2>{as_html(narrator.standing(state))}</h2>"
    yield from _gauge(public)
    status = [*narrator.status(state), *narrator.journey(state, public.events())]
    yield page.paragraphs([" · ".join(status), *decision(public)])
    yield from (f'<p class="waiting">{as_html(line)}</p>' for line in story.waiting(public))
    yield "</div>\n<main>"
    # The latest day comes first, so that it is in view whenever the page loads.
    for day in reversed(chapter.days):
        yield from page.section(day, story.paragraphs)
    closing = [*chapter.opening, *story.legend(log), _("This page reloads itself.")]
    yield f"</main>\n<footer>{page.paragraphs(closing)}</footer>\n</body>\n</html>"


def _gauge(public: History) -> Iterator[str]:
    narrator = narrator_for(public.game)
    quarry, hunter = map(as_html, narrator.sides)
    sides = [f'<span class="quarry">{quarry}</span>', f'<span class="hunter">{hunter}</span>']
    gauge = narrator.gauge(public.state)
    # Each name stands over its own end of the gauge.
    if isinstance(gauge, Pursuit):
        sides.reverse()
    yield f'<div class="sides">{"".join(sides)}</div>'
    match gauge:
        case Track(points, target):
            cells = ('<i class="won"></i>' if n < points else "<i></i>" for n in range(target))
            yield f'<div class="track" aria-hidden="true">{"".join(cells)}</div>'
        case Pursuit(gap):
            gauges = map(narrator.gauge, public.course())
            widest = max((each.gap or 0 for each in gauges if isinstance(each, Pursuit)), default=0)
            ahead, behind = '<b class="quarry">●</b>', '<b class="hunter">►</b>'
            if gap is None:
                lane = f"{behind}<i></i>{ahead}"
            else:
                width = f"{gap / max(widest, gap, 1):.0%}"
                lane = f'<i></i>{behind}<i class="gap" style="width: {width}"></i>{ahead}'
            yield f'<div class="lane" aria-hidden="true">{lane}</div>'
