import gzip
import json
import re

import pytest
from dash import Input, Output

from dashboard.app import close_app, create_app
from dashboard.http.access import rights, sessions
from dashboard.http.access.guesses import FREE_GUESSES, Throttle
from dashboard.http.access.passwords import FULL, READ_ONLY
from dashboard.http.access.public_url import read_public_url
from dashboard.routing import PAGES

HOST, READER = "the host's wörd", "only looking"
PUBLIC = "https://poker.example"
CALLBACKS = "/_dash-update-component"
WRITING_CALLBACKS = {
    "change_link",
    "change_people",
    "change_saved_spot",
    "choose_me",
    "enter_result",
    "file_night",
    "load_samples",
    "mark_paid",
    "mark_reviewed",
    "open_ledger",
    "rename_group",
    "remove_import",
    "save_this_spot",
}


@pytest.fixture
def serve(database, passwords, monkeypatch):
    monkeypatch.setattr("dashboard.http.access.login.Throttle", lambda: Throttle(lambda: 0.0))  # no wait ends
    apps = []

    def make(loopback=True, public=PUBLIC):
        apps.append(create_app(database, loopback, public and read_public_url(public)))
        return apps[-1]

    yield make
    for each in apps:
        close_app(each)


@pytest.fixture
def app(serve):
    return serve()


@pytest.fixture
def client(app):
    return app.server.test_client()


def bearer(password):
    return {"Authorization": f"Bearer {password.encode().decode('latin-1')}"}


def sign_in(client, password, onward="/", **options):
    return client.post("/sign-in", data={"password": password, "next": onward}, **options)


def status(client, password=None, **headers):
    return client.get("/api/presets", headers=headers | (bearer(password) if password else {})).status_code


def every_request(app):
    for rule in app.server.url_map.iter_rules():
        if rule.rule not in ("/sign-in", "/sign-out", "/results/<key>"):
            yield from ((method, re.sub("<.*?>", "1", rule.rule)) for method in sorted(rule.methods))


def callbacks(app):
    return {output: each["callback"] for output, each in app.callback_map.items() if "callback" in each}


@pytest.mark.parametrize("how", [{}, {"loopback": False, "public": None}], ids=["proxy", "other address"])
def test_a_stranger_gets_no_page_asset_route_or_callback(serve, how):
    app = serve(**how)
    app.server.add_url_rule("/added-later", view_func=lambda: "secret")
    client = app.server.test_client()
    paths = [*PAGES, "/assets/shared/base.css", "/sign-in/", "/sign-in/../api/presets", "/api/none"]
    asked = [*every_request(app), *[("GET", path) for path in paths]]
    assert len(asked) > 100
    for method, path in asked:
        response = client.open(path, method=method)
        assert response.status_code == 401, (method, path)
        assert response.headers["WWW-Authenticate"].startswith("Bearer")
        if path.startswith("/api/") and method != "HEAD":
            assert "Bearer" in response.json["error"]
    assert {client.post(CALLBACKS, json={"output": each}).status_code for each in callbacks(app)} == {401}


def test_loopback_has_no_login_even_with_a_password_set(serve):
    client = serve(public=None).server.test_client()
    assert status(client) == 200
    assert "Sign out" not in client.get("/_dash-layout").text
    assert "localhost" in client.get("/api/presets", headers={"Host": "other.example"}).json["error"]


def test_a_reader_is_refused_every_route_that_writes(app, client, loaded_database):
    revision = loaded_database.revision
    for method, path in every_request(app):
        refused = client.open(path, method=method, json={}, headers=bearer(READER)).status_code == 403
        assert refused == (method not in ("GET", "HEAD", "OPTIONS")), (method, path)
    assert loaded_database.revision == revision
    assert client.post("/api/uploads", headers=bearer(READER)).json == {"error": rights.WHY_NOT}
    assert client.post("/api/uploads", headers=bearer(HOST)).status_code == 201


def test_a_reader_reaches_only_the_callbacks_marked_read_only(app, client):
    unmarked = [each.__name__ for each in callbacks(app).values() if not hasattr(each, "read_only")]
    assert sorted(unmarked) == sorted(WRITING_CALLBACKS)

    @app.callback(Output("added", "children"), Input("later", "value"))
    def show_page(value):  # unmarked, with the name of a marked one
        return value

    app.server.view_functions[CALLBACKS] = lambda: "reached"
    for output, callback in callbacks(app).items():
        refused = callback.__name__ in WRITING_CALLBACKS or output == "added.children"
        reader = client.post(CALLBACKS, json={"output": output}, headers=bearer(READER))
        host = client.post(CALLBACKS, json={"output": output}, headers=bearer(HOST))
        assert reader.status_code == (403 if refused else 200), output
        assert host.text == "reached"


@pytest.mark.parametrize("body", [b"", b"[]", b'{"output": []}', b'{"output": "none.such"}', b"\xff"])
def test_a_reader_is_refused_a_callback_that_cannot_be_named(client, body):
    sent = {"data": body, "content_type": "application/json", "headers": bearer(READER)}
    assert client.post(CALLBACKS, **sent).status_code in (400, 403)


def test_a_reader_is_refused_a_compressed_callback(client):
    body = gzip.compress(json.dumps({"output": "page.children"}).encode())
    assert client.post(CALLBACKS, data=body, headers=bearer(READER) | {"Content-Encoding": "gzip"}).text == (
        rights.WHY_NOT
    )


def test_a_browser_signs_in_and_out(client):
    opened = client.get("/nights?night=3", headers={"Accept": "text/html"})
    assert 'value="/nights?night=3"' in client.get(opened.location).text
    wrong = sign_in(client, "not the one")
    assert (wrong.status_code, "Set-Cookie" in wrong.headers) == (401, False)
    right = sign_in(client, f"{HOST} ", "/nights?night=3")
    assert right.location == "/nights?night=3"
    cookie = right.headers["Set-Cookie"]
    assert all(part in cookie for part in ("__Host-", "HttpOnly", "SameSite=Lax", "Secure"))
    assert client.get("/").headers["Cache-Control"] == "no-store"
    with client.get("/assets/shared/base.css") as styles:
        assert "private" in styles.headers["Cache-Control"]
    copy = client.application.test_client(use_cookies=False)
    assert status(copy, Cookie=cookie.partition(";")[0]) == 200
    client.post("/sign-out")
    assert status(client) == status(copy, Cookie=cookie.partition(";")[0]) == 401


def test_without_tls_the_cookie_is_not_secure_whatever_a_header_says(serve):
    client = serve(loopback=False, public=None).server.test_client()
    cookie = sign_in(client, HOST, headers={"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "Secure" not in cookie


@pytest.mark.parametrize("onward", ["//other.example", "/\\other.example", "/\t/other.example", PUBLIC, ""])
def test_signing_in_never_leads_to_another_site(client, onward):
    assert sign_in(client, HOST, onward).location == "/"


def test_the_sign_in_page_keeps_an_address_as_text(client):
    assert "<img src=x" not in client.get("/sign-in", query_string={"next": '/"><img src=x>'}).text


def test_a_new_password_ends_only_its_own_sessions(app, passwords):
    host, reader, script = (app.server.test_client() for _ in range(3))
    sign_in(host, HOST)
    sign_in(reader, READER)
    assert status(script, HOST) == 200
    passwords.set(FULL, "another password")
    assert [status(host), status(reader)] == [401, 200]
    assert [status(script, HOST), status(script, "another password")] == [401, 200]
    passwords.remove(READ_ONLY)
    assert status(reader) == 401


@pytest.mark.parametrize("content", [None, "", "{}", "[]", '{"full": {"hash": "", "generated": true}}'])
def test_a_lost_or_damaged_file_lets_nobody_in(client, passwords, content):
    sign_in(client, HOST)
    passwords.path.unlink()
    if content is not None:
        passwords.path.write_text(content)
    assert status(client) == status(client, HOST) == status(client, Authorization="Bearer") == 401


def test_a_session_outlasts_a_restart_but_not_its_lifetime(serve, tmp_path, monkeypatch):
    def cookie():
        return sign_in(serve().server.test_client(), HOST).headers["Set-Cookie"].partition(";")[0]

    lasting = cookie()
    monkeypatch.setattr(sessions, "LIFETIME", -1)
    over = cookie()
    restarted = serve().server.test_client(use_cookies=False)
    assert [status(restarted, Cookie=each) for each in (lasting, over)] == [200, 401]
    assert lasting.partition("=")[2] not in (tmp_path / "hands.duckdb.sessions").read_text()


def test_readers_cannot_crowd_out_the_host(app, client, monkeypatch):
    monkeypatch.setattr(sessions, "MOST_A_ROLE", 2)
    sign_in(client, HOST)
    readers = [app.server.test_client() for _ in range(3)]
    for each in readers:
        sign_in(each, READER)
    assert [status(each) for each in (client, *readers)] == [200, 401, 200, 200]


def test_a_guesser_waits_and_nobody_else_does(app, client):
    guesser = app.server.test_client()
    sign_in(client, HOST)
    # Only the last address is the proxy's word, and one subscriber has a whole /64.
    for count in range(FREE_GUESSES):
        assert status(guesser, "a guess", **{"X-Forwarded-For": f"192.0.2.{count}, 2001:db8::{count}"}) == 401
    there = {"X-Forwarded-For": "2001:db8::99"}
    refused = sign_in(guesser, HOST, headers=there)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    assert "Too many wrong passwords" in refused.text
    assert status(client, **there) == 200
    assert status(guesser, HOST, **{"X-Forwarded-For": "192.0.2.1"}) == 200


@pytest.mark.parametrize(("public", "peer"), [(None, "127.0.0.1"), (PUBLIC, "192.0.2.7")])
def test_only_a_proxy_on_this_machine_is_believed(serve, public, peer):
    client = serve(loopback=False, public=public).server.test_client()
    client.environ_base["REMOTE_ADDR"] = peer
    answers = [status(client, "a guess", **{"X-Forwarded-For": f"192.0.2.{at}"}) for at in range(6)]
    assert answers == [401] * 5 + [429]


def test_behind_a_proxy_other_names_and_other_sites_are_still_refused(client):
    names = ("poker.example", "127.0.0.1:8050", "other.example")
    assert [status(client, HOST, Host=name) for name in names] == [200, 200, 403]
    origins = (PUBLIC, "https://other.example", "null")
    assert [sign_in(client, HOST, headers={"Origin": each}).status_code for each in origins] == [
        303,
        403,
        403,
    ]
    assert client.post("/sign-out", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403


def test_a_public_url_is_written_as_a_browser_writes_it():
    assert read_public_url("HTTPS://Poker.Example:443/").origin == PUBLIC
    assert read_public_url("http://[::1]:81").origin == "http://[::1]:81"


@pytest.mark.parametrize("url", ["poker.example", "ftp://a", "https://", "https://a:b", "https://a/poker"])
def test_a_bad_public_url_is_named(url):
    with pytest.raises(ValueError, match=url):
        read_public_url(url)
