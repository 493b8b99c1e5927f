"""Every limit, in every format that it bears on. The routes' are here too, to keep the list in one place."""

import gzip
import io
import json
import re
import struct
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path
from random import Random

import pytest
from written import phh, stars, summary

from dashboard.app import close_app, create_app
from ingest.files import decoding, limits
from ingest.files.bounded_parsers import load_json, load_toml
from ingest.files.house_file import load_house_rules
from ingest.files.limits import MAX_DEPTH, MAX_HAND_SIZE, MAX_JSON_DEPTH, MAX_LINE, MAX_NUMBER, MAX_SCRAPS
from ingest.files.sources import find_sources, text_source
from ingest.formats.pokernow import json_split
from ingest.formats.registry import FILE_FORMATS, FORMATS, LOG_FORMATS
from ingest.reading import read_hand
from ingest.split.splitting import split_source
from replay.engine.referee import judge
from service.imports.importing import import_sources
from warehouse.db.database import Database

HERE = Path(__file__).parent
HAND = stars(
    "Ada: posts small blind $0.05; Bo: posts big blind $0.10; *** HOLE CARDS ***; Cy: folds; Ada: folds;"
    f"Uncalled bet ($0.05) returned to Bo; Bo collected $0.10 from pot; {summary('$0.10')}"
)
LOGS = {path.stem: path.read_text(encoding="utf-8") for path in (HERE / "formats/examples").iterdir()}
LOGS |= {"pokerstars": HAND, "phh": "[1]\n" + phh("p3 f, p1 f")}
BY_LINE = [key for key in FORMATS if FORMATS[key].by_line]
ON_ONE_LINE = [key for key in FORMATS if key not in BY_LINE]
METHODS = {"deflate": zipfile.ZIP_DEFLATED, "bzip2": zipfile.ZIP_BZIP2, "lzma": zipfile.ZIP_LZMA}
MB = 1_000_000


def outcomes(sources):
    """For each hand "valid", or else what is said against it."""
    rulings = [judge(read_hand(piece)) for source in sources for piece in split_source(source)]
    return [
        "valid" if each.verdict == "valid" else " ".join(finding.message for finding in each.findings)
        for each in rulings
    ]


def read(log):
    return outcomes([text_source("log", log)])


def refusal(key, damaged):
    """Of a log with one bad hand. It costs no other, nor any of the log that follows."""
    found = read(f"{damaged}\n\n{LOGS[key]}")
    (bad,) = [each for each in found if each != "valid"]
    assert len(found) == 2 * len(read(LOGS[key]))
    return bad


def padded(key, filler):
    """With `filler` at the end of a line in the middle of one hand."""
    lines = LOGS[key].split("\n")
    at = {"acpc": 2, "pokernow-csv": 6, "ohh": 3, "pokernow-json": 9}.get(key, 4)
    if key == "ipoker":
        at = next(index for index, line in enumerate(lines) if "<players>" in line)
    lines[at] += filler
    return "\n".join(lines)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def claiming(archive, size):
    """Its first entry says that it unpacks to `size` bytes."""
    at = archive.index(b"PK\x01\x02") + 24
    return archive[:at] + struct.pack("<I", size) + archive[at + 4 :]


def listing(copies):
    """A zip with one file, which it lists so many times while saying that it has one entry."""
    archive = zipped({"a": HAND})
    start, end = archive.index(b"PK\x01\x02"), archive.index(b"PK\x05\x06")
    index = archive[start:end] * copies
    return archive[:start] + index + struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, 1, 1, len(index), start, 0)


@pytest.fixture
def unpack(tmp_path):
    def of(data):
        (tmp_path / "log").write_bytes(data)
        return outcomes(find_sources([tmp_path / "log"]))

    return of


# Text


@pytest.mark.parametrize("key", FORMATS)
def test_a_hand_that_is_too_large_costs_only_itself(key):
    filler = {"acpc": "x" * MAX_HAND_SIZE, "pokernow-csv": f'\n"Waiting for {"x" * 5000}",,' * 200}.get(key)
    found = refusal(key, padded(key, filler or ("\n" + " " * 99) * (MAX_HAND_SIZE // 99)))
    # An ACPC hand is one line.
    assert f"limit of {MAX_LINE if key == 'acpc' else MAX_HAND_SIZE:,} characters" in found


@pytest.mark.parametrize("size", [MAX_LINE, 3 * decoding.BLOCK_SIZE])
@pytest.mark.parametrize("key", BY_LINE)
def test_a_line_that_is_too_long_costs_only_its_hand(key, size):
    assert refusal(key, padded(key, "x" * size)) == "The line is longer than the limit of 10,000 characters."


@pytest.mark.parametrize("key", ON_ONE_LINE)
def test_json_xml_and_toml_may_have_long_lines(key):
    assert set(read(padded(key, " " * 5 * MAX_LINE))) == {"valid"}


def test_a_line_of_just_the_limit_is_read():
    chat = 'Bo said, "'.ljust(MAX_LINE - 1, "a") + '"'
    assert read(padded("pokerstars", f"\n{chat}")) == ["valid"]
    assert not decoding.has_long_line(f"{chat}\n{chat}")
    assert decoding.has_long_line(f"{chat}\n{chat}a")


def test_a_file_of_one_long_line_names_the_limit():
    assert "limit of 10,000 characters" in read("word " * MB)[0]


# One splitter serves all the text logs.
@pytest.mark.parametrize("key", ["pokerstars", *(each.key for each in FILE_FORMATS)])
def test_a_file_that_goes_on_with_no_hand_is_given_up(key):
    assert "limit of 100,000,000 characters" in read(LOGS[key] + "x" * 104 * MB)[-1]


SCRAPS = {
    "acpc": "STATE:1\n",
    "ipoker": "<game >",
    "ohh": '{"ohh":',
    "phh": "[a]\n",
    "pokernow-csv": 'entry,at\n"-- starting hand #1 --",\n',
    "pokernow-json": '{"hands":[{"ante"}]}{"ante"',
}


@pytest.mark.parametrize("key", FORMATS)
def test_a_flood_of_scraps_is_summed_up_and_costs_no_hand(key):
    first_line = next(split_source(text_source("log", LOGS[key]))).text.partition("\n")[0]
    scrap = SCRAPS.get(key) or first_line[:90] + "\n"
    found = read(f"{LOGS[key]}\n\n{scrap * 3 * MAX_SCRAPS}\n{LOGS[key]}")
    assert len(found) < 2 * MAX_SCRAPS
    assert sum("limit of 1,000 scraps" in each for each in found) == 1
    assert found.count("valid") >= 2 * len(read(LOGS[key])) - 1


def test_short_hands_are_no_scraps():
    hand = "STATE:0:fffff:AhJd|8c3s|7d2c|KsQs|9h4d|Tc5h:-50|50|0|0|0|0:a|b|c|d|e|f\n"
    assert read(hand * (MAX_SCRAPS + 5)) == ["valid"] * (MAX_SCRAPS + 5)


@pytest.mark.parametrize(("width", "rows"), [(1, 1_000_001), (9_000, 7_200)])
def test_a_pokernow_game_is_bounded_but_a_file_of_games_is_not(width, rows):
    game = LOGS["pokernow-csv"]
    assert set(read(game * 10)) == {"valid"}
    assert "limit of 1,000,000 lines" in (found := read(game + f"{'x' * width},,\n" * rows + game))[0]
    assert found[1:] == read(game)


def test_pokernow_json_is_streamed():
    download = json.loads(LOGS["pokernow-json"])
    hands = [hand | {"note": "x" * 10_000} for hand in download["hands"]] * 250
    whole = json.dumps(download | {"hands": hands})
    blocks = iter([whole[at : at + 100_000] for at in range(0, len(whole), 100_000)])
    pieces = json_split.split(blocks)
    first = next(pieces)
    assert blocks.__length_hint__() > 10
    assert [json.loads(piece.text) for piece in [first, *pieces]] == hands


@pytest.mark.parametrize(
    ("key", "where", "run"),
    [
        ("888", "Seat 1: Ada (", " $10"),
        ("ignition", "TBL#700 HOLDEM", " "),
        ("ignition", "Hand #9100000002:", " "),
        ("partypoker", "\nTable", " "),
        ("partypoker", "0.05/0.", "10 "),
        ("pokernow-csv", "Player stacks: #", '1 "'),
    ],
)
def test_patterns_stay_quick_on_lines_within_the_limit(key, where, run):
    """A pattern that backtracks over such a line may never end."""
    assert where in LOGS[key]
    log = LOGS[key].replace(where, f"{where}{run * (9000 // len(run))}\1")
    assert len(read(log)) == len(read(LOGS[key]))


@pytest.mark.parametrize("key", [each.key for each in LOG_FORMATS])
def test_many_blank_lines_after_a_hand_are_passed_quickly(key):
    assert read(LOGS[key] + "\n" * 500_000 + "Thank you")[0] == "valid"


def test_lines_that_run_together():
    log = LOGS["partypoker"].replace("Ada folds", "Ada does not show cards." * 400, 1)
    assert "limit of 1,000 characters" in refusal("partypoker", log)


# Structure


def test_the_seats_and_actions_of_a_hand():
    seats = "".join(f"Seat {200 - at}: P{at} ($10 in chips)\n" for at in range(limits.MAX_SEATS))
    assert "limit of 100 seats" in refusal("pokerstars", HAND.replace("Seat 1:", f"{seats}Seat 1:", 1))
    folds = "Cy: folds\n" * limits.MAX_EVENTS
    assert "limit of 5,000 actions" in refusal("pokerstars", HAND.replace("Cy: folds\n", folds))


def nested(depth, opening="[", closing="]"):
    return opening * depth + "1" + closing * depth


TOML_DEPTHS = {
    "lists": lambda depth: f"_x = {nested(depth)}",
    "tables": lambda depth: f"_x = {nested(depth, '{a=', '}')}",
    "keys": lambda depth: "_x" + ".a" * depth + " = 1",
    "quoted keys": lambda depth: "_x" + ' . "a"' * depth + " = 1",
}


@pytest.mark.parametrize("key", ["ohh", "pokernow-json"])
def test_the_depth_of_a_json_hand(key):
    assert set(read(padded(key, f'"x": {nested(MAX_JSON_DEPTH - 2)},'))) == {"valid"}
    for depth in (MAX_JSON_DEPTH, 100_000):
        assert "nested more than 500" in refusal(key, padded(key, f'"x": {nested(depth)},'))


@pytest.mark.parametrize("shape", TOML_DEPTHS.values(), ids=TOML_DEPTHS)
def test_the_depth_of_toml(shape, tmp_path):
    assert read(padded("phh", f"\n{shape(MAX_DEPTH)}")) == ["valid"]
    for depth in (MAX_DEPTH + 1, 100_000):
        assert "TOML is nested more than 100" in refusal("phh", padded("phh", f"\n{shape(depth)}"))
        (tmp_path / "rules").write_text(shape(depth))
        with pytest.raises(ValueError, match="TOML is nested more than 100"):
            load_house_rules(tmp_path / "rules")


def test_what_is_in_strings_and_comments_is_no_depth():
    deep = "[{." * 2000
    toml = f'a = \'{deep}\' # {deep}\nb = "\\"{deep}"\nc = \'\'\'\n\'{deep}\'\'\'\nd = """\n{deep}""""\n'
    assert len(load_toml(toml + f"e = [{'1.5, ' * 200}]")) == 5
    assert load_json(json.dumps(['"' + deep, "1" * 5000])) == ['"' + deep, "1" * 5000]


def test_the_depth_of_xml():
    assert set(read(padded("ipoker", "<a></a>" * 1000 + nested(MAX_DEPTH - 3, "<a>", "</a>")))) == {"valid"}
    assert "XML is nested more than 100" in refusal("ipoker", padded("ipoker", nested(100, "<a>", "</a>")))


def test_no_xml_entity_is_expanded(tmp_path):
    (tmp_path / "private").write_text("Secret")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    declared = (
        f'<!DOCTYPE s [<!ENTITY e0 "ha">{laughs}<!ENTITY f SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    )
    log = LOGS["ipoker"].replace("<session", f"{declared}<session").replace("Ada", "&e12;&f;&amp;")
    ruling = judge(read_hand(next(split_source(text_source("log", log)))))
    assert ruling.verdict == "valid"
    assert "&e12;&f;&" in [seat.name for seat in ruling.hand.seats]


STACKS = {
    "acpc": r"(?<=3d:)1600",
    "ipoker": r'(?<=chips="€)\d+',
    "ohh": r'(?<="starting_stack": )\d+',
    "phh": r"(?<=starting_stacks = \[)\d+",
    "pokernow-csv": r"(?<=\()114",
    "pokernow-json": r'(?<="stack": )\d+',
}


@pytest.mark.parametrize("digits", [limits.MAX_DIGITS + 3, MAX_NUMBER + 1])
@pytest.mark.parametrize("key", FORMATS)
def test_the_digits_of_an_amount(key, digits):
    stack = STACKS.get(key, r"(?m)^(\w+ \d+: [^(\n]*\( ?\D?)\d+")
    log, count = re.subn(stack, lambda match: "".join(match.groups()) + "9" * digits, LOGS[key], count=1)
    assert count == 1
    assert re.search(r"\b(12|4,300) digits", refusal(key, log))


@pytest.mark.parametrize("key", ["phh", "ohh", "pokernow-json"])
@pytest.mark.parametrize("number", ["1e999999999", "0." + "1" * 500_000], ids=["exponent", "decimals"])
def test_a_number_that_is_large_in_other_ways(key, number):
    assert re.search("digits|decimals", refusal(key, re.sub(STACKS[key], number, LOGS[key], count=1)))


def test_the_payouts_of_a_coinpoker_hand():
    line = "Seat 2: Bo (small blind) collected (0.75)\n"
    assert "limit of 500 payouts" in refusal("coinpoker", LOGS["coinpoker"].replace(line, line * 600))


def test_house_rules(tmp_path):
    for rules, limit in (
        ("#" * (limits.MAX_RULES + 1), "1,048,576 bytes"),
        ("_x = " + "9" * 5000, "4,300"),
        ("".join(f"_x{number} = 1\n" for number in range(101)), "100 fields"),
        ("_" + "x" * 20_000 + " = 1", "20,000 characters"),
    ):
        (tmp_path / "rules").write_text(rules)
        with pytest.raises(ValueError, match=f"limit of {limit}"):
            load_house_rules(tmp_path / "rules")


# Archives


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a": data})], ids=["gzip", "zip"])
def test_the_nesting_of_archives(unpack, pack):
    deepest = pack(pack(pack(HAND.encode())))
    assert unpack(deepest) == ["valid"]
    assert unpack(pack(deepest)) == ["Archives are nested more than 3 deep."]


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_a_zip_is_held_to_its_headers(unpack, method):
    archive = zipped({"a": HAND * 2, "b": HAND}, method)
    assert unpack(archive) == ["valid"] * 3
    for size, cause in ((len(HAND), "Bad CRC"), (4000 * MB, "limit of 300 times")):
        bad, good = unpack(claiming(archive, size))
        assert cause in bad
        assert good == "valid"


@pytest.mark.parametrize("method", [*METHODS.values(), None], ids=[*METHODS, "gzip"])
def test_a_large_zip_in_another_archive_is_streamed(unpack, monkeypatch, method):
    monkeypatch.setattr(limits, "ANY_RATIO_UP_TO", 1000)
    chance = Random(1)
    hands = {chance.randbytes(4).hex(): f"{chance.randbytes(1500).hex()}\n{HAND}" for _ in range(150)}
    inner = zipped(hands)
    outer = gzip.compress(inner) if method is None else zipped({"inner": inner}, method)
    assert unpack(outer) == ["valid"] * 150
    monkeypatch.setattr(limits, "MAX_PASSES", 0)
    assert "limit of 0 passes" in unpack(outer)[0]


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a": data})], ids=["gzip", "zip"])
def test_the_unpacked_size(unpack, monkeypatch, pack):
    monkeypatch.setattr(limits, "MAX_UNPACKED", len(HAND))
    assert unpack(pack(HAND.encode())) == ["valid"]
    assert f"limit of {len(HAND)} bytes" in unpack(pack(HAND.encode() + b"\n"))[0]


def test_entries_are_counted_through_nested_archives(unpack, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ENTRIES", 5)
    inner = zipped({"a": HAND, "b": HAND})
    *good, bad = unpack(zipped({"1": inner, "2": inner}))
    assert good == ["valid"] * 2
    assert "limit of 5 entries" in bad
    monkeypatch.setattr(limits, "MAX_INDEX", 10_000)
    assert "limit of 10,000 bytes" in unpack(zipped({"n" * 10_000: HAND}))[0]
    assert "limit of 10,000 bytes" in unpack(zipped({"n" * 4000: inner}))[0]


def test_the_lzma_dictionary(unpack):
    archive = bytearray(zipped({"a": HAND}, zipfile.ZIP_LZMA))
    archive[36:40] = b"\xff" * 4
    assert "dictionary is larger than the limit" in unpack(archive)[0]


def test_damage_to_any_byte_of_a_zip_is_survived(unpack):
    for method in METHODS.values():
        archive = zipped({"é": "x", "b": zipped({"c": "y"})}, method)
        for at in range(0, len(archive), 3):
            assert unpack(archive[:at] + b"\xff" + archive[at + 1 :])


def test_nothing_is_unpacked_to_disk(tmp_path, monkeypatch):
    folder = tmp_path / "a" / "b"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    link = zipfile.ZipInfo("link")
    link.external_attr = 0o120777 << 16
    names = ["../up.txt", "../../up.txt", str(tmp_path / "absolute.txt"), "..\\up.txt", "link/in.txt"]
    Path("log.zip").write_bytes(zipped({link: "..", **dict.fromkeys(names, HAND)}))
    with Database(folder / "hands.duckdb") as database:
        totals = import_sources(database, find_sources([Path("log.zip")]), workers=1).totals
    assert totals.valid == len(names)
    assert {path.name for path in tmp_path.rglob("*")} == {"a", "b", "log.zip", "hands.duckdb"}


# Bombs, in a process that cannot hold one


def bzip2_zip(data, times):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_BZIP2) as archive, archive.open("a", "w") as entry:
        for _ in range(times):
            entry.write(data)
    return packed.getvalue()


@cache
def bombs():
    blank = b" " * 10 * MB
    member = gzip.compress(blank)
    layer = zipped({"a": blank})
    return {
        "gzip": (member * 1000, "limit of 300 times"),
        "gzip in gzip": (gzip.compress(gzip.compress(member * 1000) * 1000), "limit of 300 times"),
        "zip": (zipped({"a": blank * 4}), "limit of 300 times"),
        "many small": (zipped(dict.fromkeys("abcdefgh", blank)), "limit of 300 times"),
        "zips in a zip": (zipped(dict.fromkeys(map(str, range(50)), layer)), "limit of 300 times"),
        "lying bzip2": (claiming(bzip2_zip(blank, 26), 1000), "Bad CRC"),
        "overlapping": (listing(1000), "entries overlap"),
        "entries": (listing(limits.MAX_ENTRIES + 1), "limit of 250,000 entries"),
        "scraps": (b"PokerStars Hand #1: \n" * MB, "20,000 scraps"),
        "scraps on one line": (b"PokerStars Hand #1: " * MB, "20,000 scraps"),
        "rows": (b'entry,at,order\n"a @ b"\n' + b"x\n" * 3 * MB, "limit of 1,000,000 lines"),
        "dotted keys": (b'variant = "NT"\n' + b"a." * 400_000 + b"a = 1\n", "nested more than 100"),
    }


CONFINED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (250_000_000, 250_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
from cardspeak.cli import main
main()
"""


def confined_check(*paths):
    command = [sys.executable, "-c", CONFINED, "check", "--json", "--workers", "1", *paths]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_bombs_are_refused_in_bounded_memory_and_cost_only_their_file(tmp_path):
    for name, (data, _) in bombs().items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "zz").write_text(HAND)
    *refused, last, endless = confined_check(tmp_path, "/dev/zero")
    assert "limit of 100,000,000 characters" in endless["findings"][0]["message"]
    assert last["verdict"] == "valid"
    assert len(refused) < 4 * MAX_SCRAPS
    for name, (_, cause) in bombs().items():
        said = [each["findings"] for each in refused if each["source"].startswith(str(tmp_path / name))]
        assert cause in str(said), name


# Requests


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with Database(tmp_path_factory.mktemp("limits") / "hands.duckdb") as database:
        import_sources(database, [text_source("log", HAND)], workers=1)
        app = create_app(database)
        yield app.server.test_client()
        close_app(app)


@pytest.mark.parametrize(
    "route",
    [
        *("POST /api/presets", "PUT /api/hands/1/notes", "POST /_dash-update-component"),
        *("POST /api/record/step", "POST /api/record/next", "POST /api/record/hands"),
    ],
)
def test_the_json_of_a_request(client, route):
    method, path = route.split()
    for body, status, cause in (
        (nested(MAX_DEPTH + 1), 400, "nested more than 100"),
        (nested(30_000), 400, "nested more than 100"),
        ("9" * (MAX_NUMBER + 1), 400, "limit of 4,300 digits"),
        (" " * (limits.MAX_BODY + 1), 413, "larger than the limit of"),
    ):
        answer = client.open(path, method=method, data=body, content_type="application/json")
        assert answer.status_code == status
        assert cause in (answer.json["error"] if path.startswith("/api") else answer.text)


def test_house_rules_in_a_request(client):
    deep = client.get("/api/games/holdem", query_string={"rules": nested(MAX_DEPTH + 1)})
    assert "nested more than 100" in deep.json["error"]
    assert "nested more than 100" in client.post("/api/uploads", data=f"a = {nested(101)}").json["error"]
    assert "1,048,576 bytes" in client.post("/api/uploads", data="#" * 2 * MB).json["error"]


def test_the_size_of_an_upload(client):
    files = f"/api/uploads/{client.post('/api/uploads').json['upload_id']}/files"
    assert client.post(files, data=b"x" * 2 * limits.MAX_BODY).status_code == 201
    answer = client.post(files, environ_overrides={"CONTENT_LENGTH": str(limits.MAX_UPLOAD + 1)})
    assert answer.status_code == 413
    assert "limit of 50,000,000,000 bytes" in answer.json["error"]


def test_the_docs_state_every_limit():
    page = (HERE.parents[1] / "docs/reference/limits.md").read_text(encoding="utf-8")
    stated = re.findall(r"\| ([\d,]+)[^|]*\| `([A-Z_]+)` \|", page)
    assert {name: int(figure.replace(",", "")) for figure, name in stated} == {
        name: value for name, value in vars(limits).items() if name.isupper()
    }
