"""PokerStars text in English, which several other rooms and most converters also write."""

import re
from typing import Final

from ingest.formats.amounts import cents, whole_number
from ingest.formats.lines import meanings
from ingest.formats.lines.log import CHATTER, Dialect, Handler, Log, Table
from ingest.formats.lines.meanings import board_again, deal_board, pays
from ingest.formats.lines.phrases import Notation, Said
from ingest.formats.stars_family.pokerstars_header import CLUB_APP, CONVERTED, HEADER, at_table, read_header
from replay.record.hand import (
    ANTE,
    BET,
    BIG_BLIND,
    BOTH_BLINDS,
    BRING_IN,
    BUTTON_BLIND,
    CALL,
    CASH_OUT,
    CHECK,
    COLLECTED,
    DEAL,
    DISCARD,
    FOLD,
    HOUSE_MONEY,
    KEPT,
    MUCK,
    NOBODY,
    POT_SIZE,
    RAISE_BY,
    RAISE_TO,
    RETURNED,
    REVEAL,
    SHOW,
    SMALL_BLIND,
    STRADDLE,
    TAX,
    Hand,
)
from replay.record.money import UNSTATED
from replay.rules.games import GAMES

EXPORT_NOTE: Final = 'Cardspeak export said, "'  # too long to be a player's name
_FEES: Final = ("Jackpot", "Bingo", "Fortune", "Tax", "Splash")
_POTS: Final = re.compile(r"(Main|Side) pot(?:-(\d\d?))? (\S+?)\.?(?= |$)")


def table(log: Log, said: Said) -> None:
    """The table's `{name}`, then `{text}` with its size, its kind of money and the button."""
    hand = log.hand
    hand.table = said.name
    size = said.text[: said.text.find("-")].strip()
    if size.isdecimal():
        hand.table_size = min(whole_number(size), 99)
    button = said.text.find("#")
    if button > 0:
        hand.button = whole_number(said.text[button + 1 : button + 3].rstrip())
    if "(Play Money)" in said.text and not hand.tournament:
        hand.currency = "play"


def marked_seat(log: Log, said: Said) -> None:
    """A seat with `{text}` after its stack. In a tournament, a player who sits out is still dealt in."""
    if "out of hand" in said.text or ("sitting out" in said.text and not log.hand.tournament):
        meanings.seat_away(log, said)
    else:
        meanings.seat(log, said)


def exposed(log: Log, said: Said) -> None:
    """Courchevel turns a board card before the betting."""
    log.exposed = said.cards
    deal_board(log, 0, [], said.cards)


def flop(index: int) -> Handler:
    """A flop repeats any card that was exposed before it."""

    def deal(log: Log, said: Said) -> None:
        count = len(log.exposed) if len(said.cards) == 3 else 0
        deal_board(log, index, said.cards[:count] or said.earlier, said.cards[count:])

    return deal


def collects_from(pot: int) -> Handler:
    """Winnings from the main pot (0) or a side pot, whose `{number}` the line may give."""

    def collect(log: Log, said: Said) -> None:
        log.pay(COLLECTED, log.player, said.amount).pot = max(pot, said.number)

    return collect


def cashes_out(log: Log, said: Said) -> None:
    """A cash-out's `{amount}`, with its fee as `{added}`."""
    log.pay(CASH_OUT, log.player, said.amount).fee = said.added


def prize(log: Log, said: Said) -> None:
    """A tournament's prizes, bounties and rebuys are no part of the pot. A cash game has none."""
    if not log.hand.tournament:
        log.not_understood(log.hand.text.split("\n")[log.line - log.hand.line].strip(), ": ")


def totals(log: Log, said: Said) -> None:
    """The `{text}` of `Total pot $9 Main pot $6. Side pot $3. | Rake $0 | Jackpot $0`."""
    hand = log.hand
    parts = said.text.split(" | ")
    has_pots = " pot" in said.text
    detail = parts[0].find(" Main pot") if has_pots else -1
    hand.total_pot = cents((parts[0][:detail] if detail > 0 else parts[0]).rstrip(". "))
    hand.result_line = log.line
    if has_pots:
        for pot in _POTS.finditer(said.text):
            log.state(POT_SIZE, NOBODY, cents(pot[3])).pot = 0 if pot[1] == "Main" else int(pot[2] or 1)
    for part in parts[1:]:
        name, _, amount = part.partition(" ")
        if name == "Rake":
            hand.rake = cents(amount)
            hand.cut_short = False
        elif name in _FEES:
            fee = cents(amount.removeprefix("Fee "))
            hand.fees += fee
            if fee and name == "Tax":
                log.state(TAX, NOBODY, fee)
        elif name not in ("Main", "Side", "STP"):
            log.not_understood(part, ": ")


def kept_by_the_house(log: Log, said: Said) -> None:
    """What the summary line said was won stays with the house, since the player cashed out."""
    payouts = log.hand.payouts
    if payouts and payouts[-1].line == log.line:
        payouts[-1].kind = KEPT


def export_note(log: Log, said: Said) -> None:
    """The `{text}` in which an export of ours says what it is a copy of, and what the format cannot."""
    hand = log.hand
    for part in said.text.rstrip('"').split(", "):
        if part.startswith("copy of "):
            hand.copy_of = part[8:]
        elif part.startswith("in ") and not hand.tournament:
            hand.currency = "" if part == "in chips" else part[3:7]
        elif part == "converted":
            hand.rules = at_table(CONVERTED, hand.rules.early_folds, bool(hand.tournament), False)


def boards(run: str, index: int) -> Table:
    """The markers of one board. `run` is its name, such as "SECOND "."""
    return {
        f"*** {run}FLOP *** [{{earlier}}] [{{cards}}]": flop(index),
        f"*** {run}FLOP ***< |  |>[{{cards}}]": flop(index),
        f"*** {run}<TURN|RIVER> ***< |  |>[{{earlier}}]< ||  >[{{cards}}]": meanings.board(index),
        f"*** {run}<TURN|RIVER> *** [{{cards}}]": meanings.board(index),
    }


NOTATION: Final[Notation] = Notation(
    all_in=" and is all[- ]in",
    capped=r" and has reached the (?:\S+ )?cap",
)
SEATING: Final[Table] = {
    "Seat {number}: {name} ({amount} in chips)": meanings.seat,
    "Seat {number}: {name} ({amount} in chips{text}": marked_seat,
    "Table <|ID >'{name}'{text}": table,
    "Table {text}Seat #{number} is the button": meanings.button,
}
ACTIONS: Final[Table] = {
    "folds": FOLD,
    "checks": CHECK,
    "calls {amount}": CALL,
    "bets {amount}": BET,
    "raises {by} to {amount}": RAISE_TO,
    "<raises|completes it> to {amount}": RAISE_TO,
    "posts small blind {amount}": SMALL_BLIND,
    "posts big blind {amount}": BIG_BLIND,
    "posts the ante {amount}": ANTE,
    "posts small & big blinds {amount}": BOTH_BLINDS,
    "posts button blind {amount}": BUTTON_BLIND,
    "<posts |>straddle {amount}": STRADDLE,
    "<brings in for|brings-in low|brings-in high> {amount}": BRING_IN,
    "shows [{cards}]< (| - ->{text}": meanings.shows,
    "shows [{cards}]{text}": meanings.shows,
    "mucks hand": MUCK,
    "folds [{cards}]": meanings.folds_and_shows,
    "folds ({text}[{cards}]{words}": meanings.folds_and_shows,
    "folds ({words}": FOLD,
    "stands pat": DISCARD,
    "stands pat on [{cards}]": meanings.then_reveals(DISCARD),
    "discards {number} card<|s>": meanings.discards,
    "discards {number} card<|s> [{cards}]": meanings.discards,
    "<doesn't show hand|is sitting out|sits out>": CHATTER,
    "Table deposit {amount}": CHATTER,
}
DEALER: Final[Table] = {
    "*** <HOLE CARDS|SHOW DOWN|SHOWDOWN|PRE-FLOP|DEALING HANDS|3rd STREET> ***": meanings.heading,
    "Dealt to {who} [{cards}]": meanings.dealt,
    "Dealt to {who} [{earlier}] [{cards}]": meanings.dealt,
    "Dealt to {who}": CHATTER,
    **boards("", 0),
    **boards("FIRST ", 0),
    **boards("SECOND ", 1),
    **boards("THIRD ", 2),
    "*** <FIRST |SECOND |THIRD |><DRAW|SHOW DOWN|SHOWDOWN> ***": meanings.heading,
    "*** <4th|5th|6th> STREET ***": meanings.stud_street,
    "*** RIVER ***": meanings.street_without_cards,
    "*** HOLE CARDS *** [{text} *** [{cards}]": exposed,
    "*** <PRE-FLOP|HOLE CARDS> *** [{cards}]": exposed,
    "Uncalled bet ({amount}) returned to {who}": pays(RETURNED),
    "{who} collected {amount} from pot": pays(COLLECTED),
    "{who} collected {amount} from main pot": collects_from(0),
    "{who} collected {amount} from side pot": collects_from(1),
    "{who} collected {amount} from side pot<-| >{number}": collects_from(1),
    "{who} collected {amount}< from {words}|>": pays(COLLECTED),
    "{who} cashed out the hand for {amount}": pays(CASH_OUT),
    "{who} cashed out the hand for {amount} | Cash Out Fee {added}": cashes_out,
    "{who} shows [{cards}]{text}": meanings.shows,
    "Hand cancelled": meanings.cancelled,
    "STP added: {amount}": HOUSE_MONEY,
    EXPORT_NOTE + "{text}": export_note,
    '{name} said, "{text}': CHATTER,
    "{who}:": CHATTER,  # the room leaves this blank where a cash-out is offered
    "{name} <is sitting out|sits out|has returned|is connected|is disconnected|leaves the table>": CHATTER,
    "{name} has timed out<| while disconnected| while being disconnected>": CHATTER,
    "{name} <will be allowed to play after the button|joins the table at seat #{number}>": CHATTER,
    "{name} was removed from the table{text}": CHATTER,
    "{name} <finished the tournament|wins the tournament>{text}": prize,
    "{name} <re-buys|takes the add-on> and receives {text}": prize,
    "{name} wins {text} for <eliminating|splitting> {name}": prize,
    "{name} <wins|split> the {text} bounty {name}": prize,
    "{name} wins <a|an> {text}": prize,
    "<Betting is capped|No low hand qualified|The deck is reshuffled|Table leave user>": CHATTER,
    "<Pair on board - |# {>{text}": CHATTER,
}
SUMMARY: Final[Table] = {
    "Total pot {text}": totals,
    "<|FIRST >Board [{cards}]": board_again(0),
    "SECOND Board [{cards}]": board_again(1),
    "THIRD Board [{cards}]": board_again(2),
    "Hand was run {words}": CHATTER,
}
OUTCOMES: Final[Table] = {
    "ed [{cards}]{text}": meanings.reveals,  # showed, mucked or folded
    "<won|collected> ({amount}){text}": meanings.sums_up,
    "pot not awarded{text}": kept_by_the_house,
}
FOLDED: Final[tuple[str, ...]] = (" Flop", "(didn't bet)", " Turn", " River")
SUMMARY_GOES_ON: Final = r"Seat \d+: (?!.* in chips)|Total pot |(?:[A-Z]+ )?Board |Hand was run "


def _begin(log: Log, line: str) -> None:
    read_header(log.hand, line)


def _finish(log: Log) -> None:
    hand = log.hand
    if hand.rules.name == CLUB_APP.name:
        _read_club_wording(hand)
    elif hand.room == "Run It Once" and hand.time < "2019/06":
        # Its first months printed the chips added where the total should be.
        for event in hand.events:
            if event.kind == RAISE_TO:
                event.kind, event.by = RAISE_BY, UNSTATED


def _read_club_wording(hand: Hand) -> None:
    """Club apps print a straddle as a further, larger big blind, and call every Omaha "Omaha"."""
    blinds = [event for event in hand.events if event.kind == BIG_BLIND]
    for event in blinds[1:]:
        if event.amount > hand.big_blind:
            event.kind = STRADDLE
    count_omaha_cards(hand)


def count_omaha_cards(hand: Hand) -> None:
    """For a room that gives every Omaha one name: the first cards that the log tells say which it is."""
    cards = next((len(event.cards) for event in hand.events if event.kind in (DEAL, SHOW, REVEAL)), 0)
    hand.game = GAMES.get(hand.game.key.replace("omaha", f"omaha-{cards}"), hand.game)


POKERSTARS: Final = Dialect(
    _begin,
    SEATING,
    ACTIONS,
    DEALER,
    SUMMARY,
    OUTCOMES,
    NOTATION,
    summary_goes_on=SUMMARY_GOES_ON,
    finish=_finish,
    no_outcome=FOLDED,
).as_format("pokerstars", "PokerStars", HEADER)
