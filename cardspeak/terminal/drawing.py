"""Draws a replay's frames with Rich. Every string is a Text, so no name is read as markup."""

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from replay.frames.snapshot import Json
from replay.wording import card_face, printable
from service.hand_view import HandView

_TONES = {"error": "bold red", "warning": "yellow", "note": "cyan"}
_CAPTIONS = {"fault": "bold red", "unfinished": "bold yellow"}
_PLACE_WIDTH = 6


def heading(view: HandView) -> Text:
    about = [view.stakes, view.replay["verdict"], "simulated" if view.is_sample else ""]
    facts = " · ".join(f"{name}: {value}" for name, value in view.facts.items())
    return Text.assemble(
        (printable(view.title), "bold"),
        "".join(f" · {each}" for each in about if each),
        (f"\n{printable(facts)}" if facts else "", "dim"),
    )


def finding_text(finding: Json) -> Text:
    said = f"{finding['severity'].capitalize()}, line {finding['line']}: {finding['message']}"
    return Text(printable(said), _TONES[finding["severity"]])


def frame_drawing(replay: Json, index: int) -> RenderableType:
    frame = replay["frames"][index]
    result = replay["result"] if index == len(replay["frames"]) - 1 else None
    caption = Text.assemble(
        (f"Step {frame['step']}, {printable(frame['street'])}: ", "dim"),
        (printable(frame["caption"]), _CAPTIONS.get(frame["kind"], "bold")),
    )
    middle = Table.grid(padding=(0, 3))
    boards = [_board(replay["game"], cards) for cards in frame["boards"] if replay["game"]["places"]]
    middle.add_row(Text("\n\n" if replay["game"]["lines"][1:] else "\n").join(boards), _pots(frame))
    findings = [
        finding_text(each | {"message": each["title"]} if each["message"] == frame["caption"] else each)
        for each in frame["findings"]
    ]
    shares = [_share(replay, share) for share in result["shares"]] if result else []
    return Group(caption, Padding(middle, (1, 2), expand=False), _seats(replay, frame), *shares, *findings)


def _card(card: Json) -> Text:
    """A star marks a wild card, and brackets one that the log reveals only later."""
    name = card["card"]
    if name == "??":
        return Text(name, "dim")
    face = card_face(name) + ("*" if card.get("wild") else "")
    if card.get("later"):
        return Text(f"({face})", "dim")
    colour = "red3" if name[1] in "dh" else "grey0"
    return Text(face, f"{colour} on grey100" + (" underline" if card.get("up") else ""))


def _board(game: Json, cards: list[Json]) -> Text:
    at = {(place["row"], place["column"]): index for index, place in enumerate(game["places"])}
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*at, strict=True))

    def place(index: int | None) -> Text:
        drawn = Text() if index is None else _card(cards[index]) if index < len(cards) else Text("··", "dim")
        return Text.assemble(drawn, " " * (_PLACE_WIDTH - len(drawn)))

    return Text("\n").join(Text().join(place(at.get((row, column))) for column in columns) for row in rows)


def _pots(frame: Json) -> Text:
    pots = [f"{pot['name']} {pot['amount']['text']}" for pot in frame["pots"]]
    return Text("\n".join([*pots, f"Total pot {frame['total']['text']}"] if frame["total"] else pots))


def _seats(replay: Json, frame: Json) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    for title in ("", "Player", "Stack", "Bet", "Cards", ""):
        table.add_column(title, justify="right" if title in ("Stack", "Bet") else "left", overflow="fold")
    for index, (seat, state) in enumerate(zip(replay["seats"], frame["seats"], strict=True)):
        if state is None:
            continue
        mark = "!" if frame["at_fault"] == index else ">" if frame["turn"] == index else " "
        deed = f"Wins {state['won']['text']}" if state["won"] else (state["action"] or {}).get("text", "")
        table.add_row(
            Text(mark + ("D" if replay["button"] == index else " "), "bold"),
            Text(printable(seat["name"]), "" if mark == " " else "bold"),
            Text("All-in" if state["all_in"] else state["stack"]["text"] if state["stack"] else "?"),
            Text(state["bet"]["text"] if state["bet"] else ""),
            Text(" ").join(map(_card, state["cards"])),
            Text(deed or ("Out" if state["out"] else ""), "green" if state["won"] else ""),
            style="dim" if state["out"] else None,
        )
    return table


def _share(replay: Json, share: Json) -> Text:
    made = {
        hand["seat"]: hand
        for hand in replay["result"]["hands"]
        if (hand["board"], hand["low"]) == (share["board"], share["low"])
    }
    winners = []
    for seat in share["winners"]:
        text = Text(printable(replay["seats"][seat]["name"]))
        if hand := made.get(seat):
            text.append(
                printable(f" with {hand['name']}" + (f", on the {hand['line']}" if hand["line"] else ""))
            )
            for card in hand["cards"]:
                text.append(" ").append(_card({"card": card, "wild": card in hand["wilds"]}))
        winners.append(text)
    due = " is due to" if replay["result"]["wrong"] else ":"
    return Text.assemble(
        (f"{share['name']} ({share['amount']['text']}){due} ", "green"), Text("; ").join(winners)
    )
