"""The parts of a report on fair play, as HTML. The page and the printable file are both made of these."""

from collections.abc import Callable
from dataclasses import dataclass

from dashboard.pages.fair_play.markup import Content, Markup, tag
from dashboard.pages.fair_play.pictures import percentile_scale, picture
from replay.wording import counted
from service.fairness import answer
from service.fairness.measurement import PAIR, Listing
from service.fairness.outcome import KINDS, ListedHand, Report, Result, room_name

_TONES = {answer.FLAGGED: "error", answer.NOTHING_FOUND: "valid", answer.UNTESTED: "note"}
_FIRST_HANDS = 5
_MOST_ROOMS = 50


@dataclass(frozen=True)
class Medium:
    """How the page and the file differ."""

    on_paper: bool  # nothing is folded, and the methods are gathered at the end
    hand_link: Callable[[int], str | None]
    time_of: Callable[[ListedHand], str]
    findings_link: str | None = None
    room_link: Callable[[str], str] | None = None  # to the report on that room alone


def opening(report: Report, actions: Content = None) -> Markup:
    said = answer.answer(report)
    only_pairs = {each.kind for each in report.flagged} == {PAIR}
    tone = "warning" if only_pairs else _TONES[said.verdict]
    several = len(report.coverage.rooms) > 1
    concerns = [
        tag("li", tag("b", f"{room_name(each.room)}: ") if several else None, each.message)
        for each in report.flagged
    ]
    tallies = [
        tag("div", tag("dt", title), tag("dd", answer.tally(of_kind)))
        for kind, title in KINDS.items()
        if (of_kind := [each for each in report.results if each.kind == kind])
    ]
    sample = answer.sample_note(report.coverage)
    return tag(
        f"section.panel.fair-answer.{tone}",
        tag("h2", said.headline),
        tag("ul", concerns) if concerns else None,
        tag("p", " ".join(said.sentences)),
        tag("p", tag("span.badge.sample", "Simulated"), " ", sample) if sample else None,
        tag("dl.fair-tallies", tallies),
        actions,
    )


def luck(report: Report) -> Markup | None:
    if report.luck is None:
        return None
    scale = percentile_scale(report.luck.percentile)
    body = tag("div.fair-body", tag("p", report.luck.words), scale)
    return tag("section.panel", tag("h2", "Luck in all-ins"), body)


def flagged(report: Report, medium: Medium) -> list[Markup]:
    return [
        tag(
            f"section.panel.fair-test.flagged.{'warning' if each.kind == PAIR else 'error'}",
            tag(
                "header",
                tag("h2", each.title),
                tag("span.badge", "Worth a look" if each.kind == PAIR else "Flagged"),
                tag("span.muted", room_name(each.room)),
            ),
            tag("p.fair-concern", each.concern),
            _body(each, medium),
        )
        for each in report.flagged
    ]


def by_room(report: Report, medium: Medium) -> Content:
    """The tests that found nothing. On paper, only the largest room and those with a flag have pictures."""
    rooms = list(answer.passed(report).items())
    in_full = {each.room for each in report.flagged} | {room.room for room, _ in rooms[:1]}
    shown = []
    for room, passed in rooms[:_MOST_ROOMS]:
        draw = _passed if room.room in in_full or not medium.on_paper else _in_brief
        kinds = [
            [tag("h3", title), tests]
            for kind, title in KINDS.items()
            if (tests := [draw(each, medium) for each in passed if each.kind == kind])
        ]
        told = f"{counted(room.hands, 'hand')} · {counted(len(passed), 'test')} found nothing"
        summary = tag("summary", tag("h2", room_name(room.room)), " ", tag("span.muted", told))
        alone = None
        if medium.room_link and len(report.coverage.rooms) > 1:
            link = tag("a", "Report on this room alone", href=medium.room_link(room.room))
            alone = tag("p.fair-alone", link, ", to send to its support desk.")
        shown.append(tag("details.fair-room", summary, alone, kinds, open=medium.on_paper or len(rooms) == 1))
    more = f"Tests also found nothing in {counted(len(rooms) - _MOST_ROOMS, 'smaller room')}."
    rest = tag("p", more) if len(rooms) > _MOST_ROOMS else None
    return tag("div.panel.fair-rooms", shown, rest) if shown else None


def not_tested(report: Report, medium: Medium) -> Markup:
    gaps: list[Content] = []
    for key, sentence in answer.left_out(report.coverage).items():
        link = tag("a", "See the findings", href=medium.findings_link)
        gaps.append(tag("li", sentence, [" ", link] if key == "invalid" and medium.findings_link else None))
    for gap in answer.untested(report):
        told: Content = [tag("b", gap.titles), gap.rest]
        if gap.reasons and not medium.on_paper:
            told = tag("details", tag("summary", told), tag("ul", [tag("li", each) for each in gap.reasons]))
        gaps.append(tag("li", told))
    return tag(
        "section.panel.fair-gaps",
        tag("h2", "Not tested"),
        tag("ul", gaps, tag("li", answer.BEYOND_THE_TESTS)),
    )


def _passed(result: Result, medium: Medium) -> Markup:
    summary = tag("summary", tag("b", result.title), " ", tag("span.muted", counted(result.cases, "case")))
    return tag("details.fair-test", summary, _body(result, medium), open=medium.on_paper)


def _in_brief(result: Result, medium: Medium) -> Markup:
    return tag("p.fair-brief", tag("b", f"{result.title}. "), answer.in_brief(result))


def _body(result: Result, medium: Medium) -> Content:
    facts = {
        "Expected": result.expected,
        "Seen": "" if result.flagged and result.seen == result.concern else result.seen,
        "Chance": answer.odds(result),
        "Could reveal": result.could_reveal,
        "Left out": result.untested,
    }
    told = tag("dl.fair-facts", [[tag("dt", name), tag("dd", text)] for name, text in facts.items() if text])
    method = (
        None
        if medium.on_paper
        else tag("details.fair-more", tag("summary", "Method"), tag("p", result.method))
    )
    listing = _table(result.listing) if result.listing else None
    return [tag("div.fair-body", told, picture(result.picture)), listing, _hands(result, medium), method]


def _table(listing: Listing) -> Markup | None:
    head = tag("thead", tag("tr", [tag("th", each) for each in listing.headings]))
    rows = [tag("tr", [tag("td", each) for each in row]) for row in listing.rows]
    return tag("div.fair-table", tag("table", head, tag("tbody", rows))) if rows else None


def hand_title(hand: ListedHand) -> str:
    return f"Hand {hand.number}" if hand.number else f"Hand with id {hand.hand_id}"


def _hands(result: Result, medium: Medium) -> Content:
    def row(hand: ListedHand) -> Markup:
        link = medium.hand_link(hand.hand_id)
        title = tag("a" if link else "span", hand_title(hand), href=link)
        return tag("li", title, " ", tag("span.muted", medium.time_of(hand)), " ", tag("span", hand.note))

    rows = [row(each) for each in result.hands]
    if medium.on_paper and not result.flagged:
        rows = rows[:_FIRST_HANDS]
    unfolded = len(rows) if medium.on_paper else _FIRST_HANDS * result.flagged
    first, rest = rows[:unfolded], rows[unfolded:]
    more = tag("summary", counted(len(rest), "more hand" if first else "hand"))
    return [
        tag("ul.fair-hands", first) if first else None,
        tag("details.fair-more", more, tag("ul.fair-hands", rest)) if rest else None,
    ]
