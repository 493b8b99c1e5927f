from sit_and_go import results

from ingest.files.sources import text_source
from service.demo_tournaments import tournament_sources
from service.imports.importing import import_sources


def test_tournaments_are_listed_corrected_and_restored(api):
    import_sources(api.database, tournament_sources()[1:], workers=1)
    latest, *others = api.get("/tournaments")
    assert (len(others), latest["cost"], latest["payouts"]) == (11, "10", ["35.1", "18.9"])
    assert api.get("/imports/1")["summaries"] == 12
    which = {"room": latest["room"], "tournament": latest["tournament"]}
    (corrected,) = api.call("PATCH", "/tournaments", query=which | {"prize": "25"}).json
    assert (corrected["net"], corrected["origins"]["prize"]) == ("15", "entered")
    assert api.get("/tournaments", **which) == [corrected]
    assert "For place" in api.call("PATCH", "/tournaments", 400, which | {"place": "first"}).json["error"]
    assert api.call("DELETE", "/tournaments", query=which).json == [latest]
    api.call("DELETE", "/tournaments", 404, which)


def test_the_list_says_when_me_is_in_doubt(api):
    for name, hero in (("mine.txt", "1st"), ("theirs.txt", "2nd")):
        assert "Cardspeak-Notice" not in api.call("GET", "/tournaments").headers
        text = results([20, 0]).replace("1st place", f"{hero} place")
        import_sources(api.database, [text_source(name, text)], workers=1)
    answer = api.call("GET", "/tournaments")
    assert (answer.json, "People page" in answer.headers["Cardspeak-Notice"]) == ([], True)
    described = api.call("GET", "/openapi.json").json["paths"]["/api/v1/tournaments"]["get"]
    assert list(described["responses"]["200"]["headers"]) == ["Cardspeak-Notice"]
