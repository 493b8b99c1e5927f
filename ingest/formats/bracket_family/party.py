"""The text of PartyPoker and its skins: the client's log, and the server's, which ends with balances."""

import re
from dataclasses import replace
from functools import cache
from typing import Final

from ingest.formats.amounts import cents, currency_in
from ingest.formats.bracket_family import shared
from ingest.formats.bracket_family.party_header import (
    HEADER,
    read_level,
    read_number,
    read_stakes,
    read_table,
)
from ingest.formats.descriptions import described_class
from ingest.formats.lines import meanings
from ingest.formats.lines.log import CHATTER, Dialect, Log, Table
from ingest.formats.lines.phrases import Said
from replay.record.cards import BY_NAME
from replay.record.hand import (
    ALL_IN,
    ANTE,
    BALANCE,
    BET,
    BOTH_BLINDS,
    BRING_IN,
    BUTTON_BLIND,
    CASH_OUT,
    COLLECTED,
    DEAD_BLIND,
    NET,
    NOBODY,
    POT_SIZE,
    RAISE_BY,
    RAISE_TO,
    REVEAL,
    SHOW,
    STAKED,
    Seat,
)
from replay.record.money import BOTTOMLESS, UNSTATED
from replay.record.posts import state_posted_blinds
from replay.rules.games import FIXED_LIMIT
from replay.rules.options import ANY_RAKE, LESS_FEES, LESS_RAKE, ONLINE, Rake, Rules

_CASH: Final = ("newcomers_seats", "silent_seats_out", "unknown_stacks")
RULES: Final = replace(
    ONLINE,
    name="partypoker",
    live_extra_small_blind=True,
    small_blind_required=True,
    rake=Rake(6, cap=10, without_flop=False, rounds_down=True, least_percent=5),
    total_pot=(LESS_RAKE | LESS_FEES,),
    inferences=(*_CASH, "short_big_blind"),
)
_EURO_RAKE: Final = Rake(8, cap=10, without_flop=False)  # some countries' tables add a tax
_CONVERTED: Final = replace(RULES, rake=ANY_RAKE, inferences=(*_CASH, "button_off_by_one", "short_big_blind"))
_TOURNAMENT: Final = replace(
    RULES, inferences=("waiting_seats_out", "unposted_blinds", "folds_backwards", "short_big_blind")
)
_CUT_TOURNAMENT: Final = replace(_TOURNAMENT, early_folds=True)  # folds listed backwards may stop half-way
_SERVER_TOURNAMENT: Final = replace(
    RULES, rounds_millions=True, inferences=("waiting_seats_out", "short_big_blind", "rounded_chips")
)


@cache
def _cash_rules(euros: bool, no_stakes: bool) -> Rules:
    return replace(RULES, rake=_EURO_RAKE if euros else RULES.rake, small_blind_near_half=no_stakes)


_NOTATION: Final = shared.notation(BY_NAME)
_WINS: Final = re.compile(
    r"(?:Lo \()?([$€£]? ?\d(?:[\d.,]|\s(?=\d{3}))*)(\s*[A-Za-z€$£)]*)"
    r"(?:\)? +from +(?:the )?(?:(main) pot|side pot #?(\d\d?)))?"
)
_CODED: Final = re.compile(r"[A-Z]{3} ?\)")
_POTS: Final = re.compile(r"\b(Pot(?: (\d\d?))?|[A-Za-z]++): *(\S+)")
_FIGURES: Final = re.compile(r"(?:^|, )(bet |collected |net \+?|net -|lost -?|)([$€£]?\d(?:[\d.,]*\d)?)")
_SHOWN: Final = re.compile(r"([^\]]*+)\](?: ?\[ *([^\]]*))?")
_ALIAS: Final = re.compile(r"Player\d+")


def _play_money_table(log: Log, said: Said) -> None:
    read_table(log, said)
    if not log.hand.tournament:
        log.hand.currency = "play"


def _all_in(log: Log, said: Said) -> None:
    """The server says so on the line after the bet."""
    events = log.hand.events
    if events and events[-1].seat == log.player:
        events[-1].all_in = True


def _goes_on(log: Log, said: Said) -> None:
    """Chatter, then perhaps the `{text}` of another line."""
    _read_rest(log, said.text)


def _read_rest(log: Log, rest: str) -> None:
    """The Mac client runs a few lines together."""
    if len(rest) > 1000:
        raise ValueError("the lines that run on from it pass the limit of 1,000 characters")
    if rest:
        log.read_line(rest.strip())


def _wins(log: Log, said: Said) -> None:
    hand, text = log.hand, said.text
    wins = _WINS.match(text)
    if wins is None or (log.on_last_line and not wins[2] and (hand.tournament or _CODED.search(hand.text))):
        raise ValueError("the amount is not all there")
    payout = log.pay(COLLECTED, log.player, cents(wins[1].rstrip(".,")))
    if wins[3] or wins[4]:
        payout.pot = int(wins[4] or "0")
    stop = text.find(".", wins.end())
    if stop > 0 and " wins " in text[stop:]:
        _read_rest(log, text[stop + 1 :])


def _leaves(log: Log, said: Said) -> None:
    if not log.hand.tournament:
        log.hand.seats[log.player].away = True


def _balance(log: Log, said: Said, kind: int = COLLECTED) -> None:
    """The `{text}` of `balance $9, bet $2, collected $5, net +$3[ Ah, Kd ] [ a pair of aces -- ... ]`."""
    hand, player = log.hand, log.player
    words, _, cards = said.text.partition("[")
    figures = {each[1].rstrip(" +"): cents(each[2]) for each in _FIGURES.finditer(words)}
    has_net = "net" in figures or "net -" in figures or "lost" in figures or "lost -" in figures
    if "" not in figures or ("bet" in figures) != ("collected" in figures):
        raise ValueError("it does not say what was won or lost")
    if not has_net and ("bet" in figures or not said.text.endswith(("(folded)", "sits out", "]"))):
        raise ValueError("it does not say what was won or lost")
    for word, figure in figures.items():
        if word != "collected":
            what = STAKED if word == "bet" else NET if word else BALANCE
            log.state(what, player, -figure if what == NET and word != "net" else figure)
        elif kind == CASH_OUT and any(each.kind == kind and each.seat == player for each in hand.payouts):
            log.state(NET, player, figure - figures["bet"])  # the cash-out has had a line of its own
        else:
            log.pay(kind, player, figure)
    seat = hand.seats[player]
    seat.away = words.endswith("sits out")
    seat.dealt_in = "(folded)" in said.text
    shown = _SHOWN.match(cards)
    if shown:
        event = log.add(REVEAL if seat.dealt_in else SHOW, player, UNSTATED, _NOTATION.read_cards(shown[1]))
        event.described = described_class(shown[2] or "")


def _cashed_out(log: Log, said: Said) -> None:
    _balance(log, said, CASH_OUT)


def _pot(log: Log, said: Said) -> None:
    """The `{amount}` of the main pot, or of the side pot with this `{number}`."""
    log.state(POT_SIZE, NOBODY, said.amount).pot = max(said.number, 0)


def _pots(log: Log, said: Said) -> None:
    """The `{text}` of `Main Pot: $6 Side Pot 1: $3 Rake: $0.40`. The pots are after rake."""
    hand = log.hand
    hand.total_pot, hand.result_line, hand.rake_unstated = 0, log.line, False
    for part in _POTS.finditer(f"Pot:{said.text}"):
        if part[1].startswith("Pot"):
            hand.total_pot += cents(part[3])
            if "Side Pot" in said.text:
                log.state(POT_SIZE, NOBODY, cents(part[3])).pot = int(part[2] or "0")
        elif part[1] == "Rake":
            hand.rake = cents(part[3])
        else:
            hand.fees += cents(part[3])


def _no_small_blind(log: Log, said: Said) -> None:
    log.hand.no_small_blind = True


def _chat(log: Log, said: Said) -> None:
    """The `{text}` before a colon names a player, or is one word, which may name an onlooker."""
    if " " in said.text and said.text not in log.names:
        log.not_understood(f"{said.text}:{said.name}", " ")


def _newcomer(log: Log, said: Said) -> None:
    """Someone who sits down after the seats are listed may still post, and be dealt in."""
    if said.name in log.names:
        raise ValueError("the action is not one that we know")
    if log.streets or log.hand.tournament or not said.text.startswith(("big blind", "small blind")):
        raise ValueError("it names a player who has no seat")
    log.sit(Seat(0, said.name, BOTTOMLESS, log.line))
    log.read_line(f"{said.name} posts {said.text}")


def _finish(log: Log) -> None:
    hand = log.hand
    balances = len([figure for figure in hand.figures if figure.kind == BALANCE])
    hand.open_ended = not log.in_summary
    hand.cut_short = log.last_line_damaged or (
        not hand.payouts if hand.open_ended else balances < len(hand.seats)
    )
    if hand.tournament:
        hand.rules = (
            _SERVER_TOURNAMENT if log.in_summary else _CUT_TOURNAMENT if hand.cut_short else _TOURNAMENT
        )
    else:
        if hand.seats and not hand.currency:
            line = hand.text.split("\n")[min([seat.line for seat in hand.seats]) - hand.line]
            hand.currency = currency_in(line[line.rfind(" (") :])
        no_stakes = hand.big_blind <= 0 and hand.limit != FIXED_LIMIT
        # Converters leave out the table's size.
        hand.rules = _cash_rules(hand.currency == "EUR", no_stakes) if hand.table_size else _CONVERTED
    state_posted_blinds(hand)
    # Since hand numbers have had letters in them, opponents go by an alias that lasts one hand.
    if not hand.number.isdecimal():
        for seat in hand.seats:
            seat.anonymous = _ALIAS.fullmatch(seat.name) is not None


_BETS: Final = shared.BETS | {
    "is all-In": ALL_IN,
    "posts ante of": ANTE,
    "posts big blind + dead": BOTH_BLINDS,
    "posts dead blind": DEAD_BLIND,
    "posts button blind": BUTTON_BLIND,
    "bring-ins": BRING_IN,
    "<completes|double raises>": RAISE_BY,
    "double bets": BET,
}
_SEATING: Final[Table] = {
    **shared.SEATING,
    "Table {name}(<| >Real Money<| >)<| -- Seat {number} is the button>": read_table,
    "Table {name}(<| >Play Money<| >)<| -- Seat {number} is the button>": _play_money_table,
}
_ACTIONS: Final[Table] = {
    **shared.ACTIONS,
    **shared.bets(_BETS),
    **shared.bets(_BETS, "()"),
    "raises {added} to {amount}": RAISE_TO,
    "is all-In<.|>": _all_in,
    "wins {text}": _wins,
    "balance {text}": _balance,
    "Cashed out< |  >balance {text}": _cashed_out,
    "Cashout Amount is {amount}": meanings.pays(CASH_OUT),
    "has left the table{text}": _leaves,
    "<does not show cards|is sitting out|has joined the table|Forward Folds><.|>{text}": _goes_on,
    "shows{name} for low.{text}": _goes_on,
    "<opens|opted for cash-out>": CHATTER,
    "<did|could> not respond in time{text}": CHATTER,
    "will be using <his|her|their> time bank{text}": CHATTER,
    "<has been reconnected|has been disconnected|is disconnected|finished in >{text}": CHATTER,
    "<Cash-out Premium %|probabilty|probability> is {text}": CHATTER,  # percentages
}
_DEALER: Final[Table] = {
    **shared.DEALER,
    "** Dealing <{text} street|{text} Street|River|river> **": meanings.street_without_cards,
    "<Blinds|Stakes><|-Antes><| >({text})": read_level,
    "There is no Small Blind{text}": _no_small_blind,
    "Creating Main Pot with {amount} with {name}": _pot,
    "Creating Side Pot {number} with {amount} with {name}": _pot,
    "<Trny:|Chat has been|Your time bank|Table Closed|Connection Lost|The hand history for>{text}": CHATTER,
    "You have options at{text}": CHATTER,
    ">You have options at{text}": CHATTER,
    "<There was no qualifying low|#Game No|Game #{name} starts>{text}": CHATTER,
    # A tournament's prizes and bounties are no part of the pot.
    "<Congratulations to|The tournament >{text}": CHATTER,
    "Player {name} <finished in|has been moved|has won|wins {text} bounty>{text}": CHATTER,
    "{name} <has joined the table|has left the table|is sitting out><.|>": CHATTER,
    "{text}:{name}": _chat,
    "{name} posts {text}": _newcomer,
    **shared.UNKNOWN_PLAY,
}
_SUMMARY: Final[Table] = {"Main Pot:{text}": _pots, "Board:{words}[{cards}]": meanings.board_again()}

PARTY: Final = Dialect(
    read_number,
    _SEATING,
    _ACTIONS,
    _DEALER,
    _SUMMARY,
    notation=_NOTATION,
    after_name=" ",
    summary_line=shared.SUMMARY_LINE,
    finish=_finish,
    second_line=read_stakes,
    open_ending=shared.ending(" wins ", " balance "),
).as_format("partypoker", "PartyPoker", HEADER, "*****")
