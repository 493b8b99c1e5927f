from home_game import evening, store
from made_up_tests import family

from service.fairness import report
from service.fairness.measurement import PAIR, RAKE


def test_the_report_comes_as_json_or_as_a_file(api, monkeypatch):
    monkeypatch.setattr(report, "FAMILIES", (family(0), family(0.5, RAKE), family(None, PAIR)))
    assert api.get("/fairness")["verdict"] == "untested"
    store(api.database, *evening())
    assert [each["flagged"] for each in api.get("/fairness")["tests"]] == [True, False, False]
    assert api.get("/fairness", hide_names=1)["tests"][0]["message"] == "Player A had too many."
    file = api.call("GET", "/fairness", query={"format": "html"})
    assert "Ada" in file.text
    assert "Ada" not in api.client.get("/api/fair-play/report?hide_names=1").text
    api.get("/fairness", 400, hide_names="yes")
    assert api.client.get("/api/fair-play?did=nothing").status_code == 400
