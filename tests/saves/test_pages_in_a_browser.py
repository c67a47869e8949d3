"""The players' pages in Chromium, served from 127.0.0.1 as a static host would serve them."""

import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from saves.publishing.publisher import publish
from saves.settings import save_settings
from tests.playing import contest, party
from tests.tui.driving import play_elsewhere, write_campaign, write_game

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)

PHONE = {"width": 390, "height": 844}


class CachingHost(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.is_answering.wait()
        super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_arguments):
        pass


@pytest.fixture
def campaign():
    return write_campaign(players_pages=True)


@pytest.fixture
def game(campaign):
    path = write_game(contest(), "9,9")
    publish(campaign.folder)
    return path


@pytest.fixture
def host(campaign):
    handler = partial(CachingHost, directory=campaign.folder / "shared")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.is_answering, server.url = Event(), f"http://127.0.0.1:{server.server_port}"
        server.is_answering.set()
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.is_answering.set()
        server.shutdown()


@pytest.fixture
def tab():
    """A tab whose clock stands still, so that no timer does what a test is waiting for."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport=PHONE)
        tab.add_init_script("window.setInterval = () => {}")
        yield tab
        browser.close()


def visit(tab, address):
    tab.goto(address)
    tab.wait_for_function("history.state?.game")


def come_back_to(tab):
    tab.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def play(game, answers):
    play_elsewhere(game, answers)
    publish(game.parent)


def test_a_link_opened_again_shows_the_game_as_it_is_now(game, host, tab):
    visit(tab, f"{host.url}/game.html")
    tab.goto("about:blank")
    play(game, "3,15")
    tab.goto(f"{host.url}/game.html")
    expect(tab.locator(".status")).to_contain_text("1 of 3 points")


def test_a_new_line_comes_in_place_and_spares_the_selection(game, host, tab):
    play(game, "note=Rain")
    visit(tab, f"{host.url}/game.html")
    tab.locator("li.note").select_text()
    play(game, "note=Fog")
    come_back_to(tab)
    expect(tab.locator("li.note")).to_have_count(2)
    assert "Rain" in tab.evaluate("getSelection().toString()")


def test_an_open_tab_follows_a_change_of_language(game, host, tab):
    visit(tab, f"{host.url}/game.html")
    save_settings(language="ru")
    publish(game.parent)
    come_back_to(tab)
    expect(tab.locator("html")).to_have_attribute("lang", "ru")


def test_a_page_that_is_taken_down_leads_to_the_index(campaign, game, host, tab):
    visit(tab, f"{host.url}/game.html")
    campaign.shelve(game, "trash")
    publish(campaign.folder)
    come_back_to(tab)
    expect(tab.locator("main")).to_contain_text("taken down")
    tab.get_by_role("link", name="All games").click()
    expect(tab.locator("main")).to_contain_text("No game has begun yet")


@pytest.mark.parametrize("is_local", [False, True])
def test_an_open_tab_never_turns_into_another_game(game, host, tab, is_local):
    visit(tab, (game.parent / "shared/game.html").as_uri() if is_local else f"{host.url}/game.html")
    game.unlink()
    write_game(contest(prey="Pip"), "9,9")
    publish(game.parent)
    come_back_to(tab)
    expect(tab.locator("main")).to_contain_text("taken down")
    assert "Pip" not in tab.locator("main").inner_text() + tab.title()


def test_a_host_that_hangs_brings_up_the_notice_until_it_answers(game, host, tab):
    visit(tab, f"{host.url}/game.html")
    host.is_answering.clear()
    come_back_to(tab)
    expect(tab.locator("#offline")).to_be_visible()
    host.is_answering.set()
    come_back_to(tab)
    expect(tab.locator("#offline")).to_be_hidden()


def test_on_a_phone_the_story_of_four_runners_starts_on_the_first_screen(campaign, host, tab):
    write_game(party(), ["fleeing-member=Mira:90", "scatter=fleeing", "run"])
    publish(campaign.folder)
    visit(tab, f"{host.url}/game.html")
    expect(tab.locator(".lane")).to_have_count(4)
    expect(tab.locator("section li").first).to_be_in_viewport()
