"""An event's public pages are drawn once for each change, however many watch."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import jinja2
import pytest

from lexiko.tournament.routes.pages import EventPage
from tests.tournament.test_routes import VIEWS, enter, page, paired

VIEWERS = 8


@pytest.fixture
def drawings(monkeypatch):
    """The name of each template that the server draws."""
    names, render = [], jinja2.Template.render

    def counted(template, *arguments, **context):
        names.append(template.name)
        return render(template, *arguments, **context)

    monkeypatch.setattr(jinja2.Template, "render", counted)
    return names


def test_each_public_page_is_drawn_once_for_each_change(site, a, drawings):
    path = paired(a)
    listing = a.post("/rating-lists", name="L", system="naspa", event=path.split("/")[-1])["id"]
    addresses = [*(f"{path}/{view}" for view in [*VIEWS, "card?player=P1"]), f"/ratings/{listing}"]
    viewers = [site.visitor() for _ in range(VIEWERS)]

    def look(viewer):
        return tuple(page(viewer, address).raise_for_status().text for address in addresses)

    seen = []
    with ThreadPoolExecutor(VIEWERS) as pool:
        for scores in ({"P1": 411, "P3": 322}, {"P2": 455, "P4": 366}):
            enter(a, path, **scores).raise_for_status()
            drawings.clear()
            [texts] = set(pool.map(look, viewers * 2))
            assert len(drawings) == len(addresses)
            seen.append(texts)
    assert all(old != new for old, new in zip(*seen, strict=True))
    assert [">455<" in texts[VIEWS.index("pairings")] for texts in seen] == [False, True]


def test_a_shared_page_keeps_each_viewers_language_and_theme(a, b, c):
    path = paired(a)
    assert "/tables/" in page(a, path).text
    english = page(b, path).text
    assert "/tables/" not in english
    assert "/tables/" in page(a, path).text
    for headers, sign in [
        ({"Accept-Language": "de"}, 'lang="de" data-theme="system"'),
        ({"Cookie": "theme=dark"}, 'lang="en" data-theme="dark"'),
        ({"Cookie": "letters=large"}, 'data-letters="large"'),
    ]:
        assert sign in c.http.get(c.url + path, headers=headers).text
    plain = c.http.get(c.url + path, headers={"Accept-Encoding": "identity"})
    assert plain.text == english
    assert "content-encoding" not in plain.headers
    a.http.delete(path).raise_for_status()
    assert page(b, path).status_code == 404


def test_an_earlier_revision_is_freed_without_the_garbage_collector(a, b, monkeypatch):
    path, shown, show = paired(a), [], EventPage.show

    def noted(page, *arguments):
        shown.append(weakref.ref(page.stored))
        return show(page, *arguments)

    monkeypatch.setattr(EventPage, "show", noted)
    gc.disable()
    try:
        for view, viewer in product([*VIEWS, "card?player=P1"], (a, b)):
            page(viewer, f"{path}/{view}").raise_for_status()
        enter(a, path, P1=411, P3=322).raise_for_status()
        assert {it() is None for it in shown} == {True}
    finally:
        gc.enable()
