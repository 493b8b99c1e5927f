"""The report on each import and on each of its files."""

from typing import Any

import polars as pl
from dash import dcc, html

from dashboard import address, viewer
from dashboard.ui.widgets import (
    badge,
    count_cell,
    empty_state,
    facts,
    icon,
    link_button,
    listing,
    muted,
    notice,
    pager,
    show_all,
    table,
)
from ingest.formats.pokernow.csv_reader import POKERNOW_CSV
from replay.record.findings import UNREADABLE, VALID, VERDICTS
from replay.wording import counted, summaries_text
from service.wording import file_name, file_size, rules_text
from warehouse.db.database import Database
from warehouse.queries import imports

IMPORTS_A_PAGE = 20
FILES_PREVIEWED = 8
FILES_A_PAGE = 100
_COUNTS = ("Hands", "New", "Duplicates", *(verdict.capitalize() for verdict in VERDICTS), "Findings")

Row = dict[str, Any]


def layout(database: Database, query: address.Query) -> Any:
    import_id = address.whole_number(query, "import")
    ended = imports.imports(database, import_id)
    if import_id is not None:
        return _one_import(database, ended, query)
    if ended.is_empty():
        return None
    page, pages = address.page_number(query, len(ended), IMPORTS_A_PAGE)
    shown = ended.slice((page - 1) * IMPORTS_A_PAGE, IMPORTS_A_PAGE)
    files = imports.files(database, shown["import_id"].to_list(), 0, FILES_PREVIEWED)
    reports = [
        _report(
            each,
            files.filter(import_id=each["import_id"]),
            show_all(each["files"], FILES_PREVIEWED, f"/upload?import={each['import_id']}", "files"),
            is_open=place == 0,
        )
        for place, each in enumerate(_described(database, shown))
    ]
    steps = pager(page, pages, lambda to: f"/upload?page={to}")
    return listing("Imports", [muted(f"{len(ended):,}")], [*reports, steps])


def _one_import(database: Database, ended: pl.DataFrame, query: address.Query) -> Any:
    back = link_button("All imports", "/upload")
    if ended.is_empty():
        return empty_state("search", "There is no such import", "It may have been removed.", back)
    (one,) = _described(database, ended)
    page, pages = address.page_number(query, one["files"], FILES_A_PAGE)
    files = imports.files(database, [one["import_id"]], (page - 1) * FILES_A_PAGE, FILES_A_PAGE)
    steps = pager(page, pages, lambda to: f"/upload?import={one['import_id']}&page={to}")
    return listing(
        "Import", [dcc.Link("All imports", href="/upload")], [_report(one, files, steps, is_open=True)]
    )


def finished(database: Database, import_id: int) -> Any:
    """The outcome of an import in one line, and where to go next."""
    ended = imports.imports(database, import_id)
    if ended.is_empty():
        return None
    (one,) = _described(database, ended)
    files = imports.files(database, [import_id], 0, FILES_PREVIEWED)
    has_others = one["ledgers"] or one["summaries"]
    if not imports.is_done(one["status"]):
        outcome = "Stopped importing"
    else:
        outcome = "Imported" if one["hands"] > one[UNREADABLE] or has_others else "No hands were read in"
    text: list[Any] = [html.Strong(f"{outcome} {one['name']}.")]
    if one["hands"] or not has_others:
        text += [f" {_verdicts(one)}. ", _already_stored(one), _judged_anew(one)]
    if one["ledgers"]:
        text.append(f" Read {counted(one['ledgers'], 'PokerNow ledger')}.")
    if one["summaries"]:
        text.append(f" Read {summaries_text(one['summaries'])}.")
    if one["unreadable_files"]:
        text.append(f" {counted(one['unreadable_files'], 'file')} could not be read.")
    label, href = next(iter(_ways_on(one, files).items()))
    all_well = one["hands"] == one[VALID] and not one["unreadable_files"] and imports.is_done(one["status"])
    return html.Div(
        [icon("check" if all_well else "info"), html.Span(text), link_button(label, href, primary=True)],
        className=f"notice finished {VALID if all_well else 'warning'}",
    )


def _described(database: Database, ended: pl.DataFrame) -> list[Row]:
    """The imports' rows, with `has_hero`, `tournament_share` and the counts of the hands `rejudged`."""
    import_ids = ended["import_id"].to_list()
    heroes, rejudged = imports.with_a_hero(database, import_ids), imports.rejudged(database, import_ids)
    return [
        {
            **one,
            "has_hero": one["import_id"] in heroes,
            "tournament_share": heroes.get(one["import_id"], 0),
            "rejudged": rejudged.filter(import_id=one["import_id"]).drop("import_id").rows(),
        }
        for one in ended.to_dicts()
    ]


def _ways_on(one: Row, files: pl.DataFrame) -> dict[str, str]:
    """Links to what an import holds, by their labels. The first is the one that its owner most wants."""
    scope = f"?import={one['import_id']}"
    links = {"Nights": "/nights"} if one["ledgers"] else {}
    if one["tournament_share"] > 0.5 or (one["summaries"] and not one["has_hero"]):
        links["Tournaments"] = f"/tournaments{scope}"
    if not one[VALID]:
        return links | {"Findings": f"/findings{scope}", "Hands": f"/hands{scope}"}
    if one["has_hero"]:
        links["My results"] = f"/player{scope}"
    if one["tournament_share"] or one["summaries"]:
        links["Tournaments"] = f"/tournaments{scope}"
    if POKERNOW_CSV.key in files["format"]:
        links["Nights"] = "/nights"
    return links | {"Overview": f"/{scope}", "Hands": f"/hands{scope}", "Findings": f"/findings{scope}"}


def _verdicts(one: Row, suffix: str = "") -> str:
    return ", ".join(f"{count:,} {each}" for each in VERDICTS if (count := one[each + suffix])) or "No hands"


def _already_stored(one: Row) -> str:
    if one["hands"] == one["new"]:
        return ""
    which = counted(one["hands"] - one["new"], "duplicate") if one["new"] else "Nothing is new"
    return f"{which}: no hand is counted twice. "


def _judged_anew(one: Row) -> str:
    """What the import did to hands that were already stored, or ""."""
    changes = [
        f"{hands:,} stayed {after} under other house rules"
        if before == after
        else f"{hands:,} went from {before} to {after}"
        for before, after, hands in one["rejudged"]
    ]
    total = sum(hands for _, _, hands in one["rejudged"])
    return f"It judged {counted(total, 'stored hand')} anew: {'; '.join(changes)}." if changes else ""


def _changes(one: Row) -> Any:
    """Says which verdicts this import changed, and whether its own have changed."""
    said = [_judged_anew(one)]
    if any(one[each] != one[f"{each}_then"] for each in VERDICTS):
        said.append(
            "These are the verdicts that its hands have now, from all their copies and under their present "
            f"house rules. When it was imported, they were: {_verdicts(one, '_then')}."
        )
    return notice(" ".join(said).strip(), "warning") if any(said) else None


def _report(one: Row, files: pl.DataFrame, footer: Any, is_open: bool) -> Any:
    title = [html.Strong(one["name"])]
    if one["is_sample"]:
        title.append(badge("Samples", "sample"))
    if not imports.is_done(one["status"]):
        title.append(badge(one["status"].capitalize(), "warning"))
    about = [
        viewer.time_text(one["started_at"]),
        counted(one["files"], "file"),
        f"{counted(one['hands'], 'hand')}, {one['new']:,} new",
        one["house_rules"] and f"House rules: {rules_text(one['house_rules'])}",
    ]
    badges = [badge(f"{one[each]:,} {each}", each) for each in VERDICTS if one[each]]
    if one["ledgers"]:
        badges.append(badge(f"{counted(one['ledgers'], 'ledger')} read", VALID))
    if one["summaries"]:
        badges.append(badge(f"{summaries_text(one['summaries'])} read", VALID))
    if one["unreadable_files"]:
        badges.append(badge(counted(one["unreadable_files"], "unreadable file"), "unreadable"))
    summary = [
        icon("next"),
        html.Div([html.Div(title, className="title"), facts(*about)]),
        html.Div(badges, className="badges"),
    ]
    actions = [
        *[
            dcc.Link(label, href=href, className="button small" if place else "button small primary")
            for place, (label, href) in enumerate(_ways_on(one, files).items())
        ],
        html.Button("Remove", id={"remove": one["import_id"]}, className="button small danger"),
    ]
    return html.Details(
        [
            html.Summary(summary),
            _changes(one),
            table(["File", *_COUNTS], [_file(file) for file in files.to_dicts()]),
            footer,
            html.Div(actions, className="actions"),
        ],
        open=is_open,
        className="import",
        key=str(one["import_id"]),
    )


def _file(file: Row) -> Any:
    scope = f"?import={file['import_id']}&file={file['file_index']}"
    page = "findings" if file["is_unreadable"] and not file["hands"] else "hands"
    if file["summaries"] and not file["hands"]:
        page = "tournaments"
    night = file["ledger_night"] and f"/nights?night={file['ledger_night']}"
    name = [
        dcc.Link(file_name(file["source"]), href=night or f"/{page}{scope}", title=file["source"]),
        # A recorded night was never a file, and one that could not be opened has no known size.
        html.Span(file_size(file["size"]), className="rules") if file["size"] else None,
        html.Div(file["problem"], className="problem") if file["problem"] else None,
    ]
    others = [
        html.Div(["A PokerNow ledger. ", dcc.Link("Open its night", href=night)]) if night else None,
        html.Div(summaries_text(file["summaries"])) if file["summaries"] else None,
    ]
    if (night or file["summaries"]) and not (file["hands"] or file["findings"]):
        # A row of zeros would look like a failure.
        return html.Tr(
            [html.Td(name, className="text"), html.Td(others, colSpan=len(_COUNTS), className="text")]
        )
    verdicts = [
        count_cell(file[verdict], "" if verdict == VALID else verdict, f"/hands{scope}&verdict={verdict}")
        for verdict in VERDICTS
    ]
    return html.Tr(
        [
            html.Td([*name, *others], className="text"),
            count_cell(file["hands"], href=f"/hands{scope}"),
            count_cell(file["new"]),
            count_cell(file["duplicates"]),
            *verdicts,
            count_cell(file["findings"], "linked", f"/findings{scope}"),
        ]
    )
