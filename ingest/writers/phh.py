"""Writes PHH, the open TOML format, with house rules as user fields."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from ingest.formats.phh.reader import PHH
from ingest.formats.phh.variants import CODES
from ingest.writers.read_back import proofread
from ingest.writers.streets import Streets, common_losses, time_played
from replay.record.cards import card_names
from replay.record.hand import NOBODY
from replay.record.money import BOTTOMLESS, decimal_text, unit
from replay.record.ruling import Ruling
from replay.rules.games import FIXED_LIMIT, IRON_CROSS

NAME = "PHH"
_USUAL_CODES = ("NT", "FT", "NS", "PO", "FO/8")  # the board games that PHH itself defines
_VERBS = {"fold": "f", "check": "cc", "call": "cc", "check-or-call": "cc", "bring-in": "pb"}
_ESCAPED = re.compile(r'["\\\x00-\x1f\x7f\x85\u2028\u2029]')


def write_phh(ruling: Ruling, comment: str = "", losses: set[str] | None = None) -> str:
    """The text of a .phh file. Raises ValueError, naming what the format cannot hold."""
    return proofread(ruling, phh_text(ruling, comment), PHH.key, NAME, losses)


def adapt(ruling: Ruling) -> Iterator[str]:
    yield from common_losses(ruling)
    game = ruling.hand.game
    code = CODES.get((game.key, ruling.hand.limit))
    if code == "PT":
        yield "pot-limit Hold'em was given the code PT, which not every program knows"
    elif code not in _USUAL_CODES and game.places and not game.house_game:
        yield f"{ruling.hand.limit} {game.name} was given the code {code}, which not every program knows"
    if ruling.hand.fees:
        yield "fees were added to the rake"
    if ruling.table and any(player.dead > player.ante for player in ruling.table.players):
        yield "a dead blind was written as that player's ante"


def join_phh(hands: Iterable[str]) -> str:
    """The text of a .phhs file."""
    return "\n".join(f"[{number}]\n{text}" for number, text in enumerate(hands, 1))


def phh_text(ruling: Ruling, comment: str = "") -> str:
    """As `write_phh`, without reading the text back."""
    writer = _Writer(Streets(ruling, NAME))
    fields = [*writer.stakes(), *writer.play(), *writer.setting(), *writer.user_fields()]
    comments = [f"# {_ESCAPED.sub(' ', line)}\n" for line in comment.splitlines()]
    return "".join(comments + [f"{key} = {value}\n" for key, value in fields])


def toml_value(value: object) -> str:
    if isinstance(value, str):
        return '"' + _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04X}", value) + '"'
    if isinstance(value, list):
        return f"[{', '.join(toml_value(each) for each in value)}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{toml_value(key)} = {toml_value(each)}' for key, each in value.items())}}}"
    return str(value).lower()


def _label(text: str) -> str:
    """A hand's number or a table's name as TOML: a number where it can be, which PHH prefers."""
    return text if re.fullmatch(r"[1-9][0-9]{0,17}", text) else toml_value(text)


class _Writer:
    def __init__(self, transcript: Streets) -> None:
        self.transcript = transcript
        self.hand = transcript.hand
        self.players = transcript.table.players  # p1 sits left of the button, as PHH has it
        self.tags = {player.seat: f"p{player.order + 1}" for player in self.players}

    def amount(self, amount: int) -> str:
        return "inf" if amount > BOTTOMLESS // 2 else decimal_text(amount, self.hand.scale)

    def amounts(self, amounts: Iterable[int]) -> str:
        return f"[{', '.join(self.amount(amount) for amount in amounts)}]"

    def variant(self) -> str:
        game, limit = self.hand.game, self.hand.limit
        code = CODES.get((IRON_CROSS.key if game.house_game else game.key, limit))
        if code is None:
            raise self.transcript.cannot_hold(f"{limit} {game.name}, which has no variant code")
        return code

    def forced_bets(self) -> tuple[list[int], list[int]]:
        """PHH gives antes and blinds at their full size, and heads-up from the button first."""
        hand, table = self.hand, self.transcript.table
        antes, blinds = dict.fromkeys(self.tags, 0), dict.fromkeys(self.tags, 0)
        for post in self.transcript.posts:
            self.tag(post.seat)
            if post.dead:
                antes[post.seat] += post.dead
                if post.amount > post.dead:
                    blinds[post.seat] = post.dead - post.amount
            elif post.name == "ante":
                antes[post.seat] += post.full_size or max(post.amount, hand.ante if post.all_in else 0)
            elif post.name == "straddle":
                blinds[post.seat] = post.full_size or post.amount
            else:
                # A newcomer's post is negative, since it does not move the first turn.
                player = table.by_seat[post.seat]
                is_blind = player is table.small_blind or player is table.big_blind
                blinds[post.seat] = post.amount if is_blind or post.name == "button-blind" else -post.amount
        for player, size in (
            (table.small_blind, table.small_blind_size),
            (table.big_blind, table.big_blind_size),
        ):
            if player is not None:
                blinds[player.seat] = max(blinds[player.seat], size)
        # The ante may have taken all of the small blind's chips.
        if table.small_blind is None and table.big_blind is not None and hand.small_blind > 0:
            seat = self.players[table.big_blind.order - 1].seat
            if hand.seats[seat].stack <= antes[seat]:
                blinds[seat] = hand.small_blind
        order = -1 if len(self.players) == 2 else 1
        return list(antes.values())[::order], list(blinds.values())[::order]

    def stakes(self) -> Iterator[tuple[str, str]]:
        hand, table = self.hand, self.transcript.table
        if table.cap:
            raise self.transcript.cannot_hold("a cap on the betting")
        if hand.cancelled:
            raise self.transcript.cannot_hold("a cancelled hand")
        antes, blinds = self.forced_bets()
        yield "variant", toml_value(self.variant())
        if any(antes):
            yield "ante_trimming_status", toml_value(all(antes) and not table.rules.dead_antes)
        yield "antes", self.amounts(antes)
        if hand.game.bring_in:
            opening = [act.amount for act in self.transcript.rounds[0].actions if act.name == "bring-in"]
            if not (bring_in := max([hand.bring_in, 0, *opening])):
                raise self.transcript.cannot_hold("a stud hand whose bring-in is not known")
            yield "bring_in", self.amount(bring_in)
        else:
            yield "blinds_or_straddles", self.amounts(blinds)
        min_bet = hand.min_bet or table.min_bet
        if hand.limit == FIXED_LIMIT:
            yield "small_bet", self.amount(min_bet)
            yield "big_bet", self.amount(hand.big_bet or 2 * min_bet)
        else:
            yield "min_bet", self.amount(min_bet)
        yield "starting_stacks", self.amounts(hand.seats[player.seat].stack for player in self.players)
        yield "players", toml_value([self.name(player.seat) for player in self.players])

    def name(self, seat: int) -> str:
        """An empty one keeps an anonymous seat from being taken for a person."""
        is_nobody = self.hand.seats[seat].anonymous and seat != self.hand.hero
        return "" if is_nobody else self.hand.seats[seat].name

    def play(self) -> Iterator[tuple[str, str]]:
        yield "actions", "[\n" + "".join(f'  "{action}",\n' for action in self.actions()) + "]"
        if self.transcript.settled:
            stacks = [self.hand.seats[player.seat].stack + player.net() for player in self.players]
            yield "finishing_stacks", self.amounts(stacks)

    def actions(self) -> Iterator[str]:
        transcript, rounds = self.transcript, self.transcript.rounds
        # Players who are all-in show before the rest of the board comes.
        last_betting = max([0, *[index for index, each in enumerate(rounds) if each.actions]])
        shows_after = last_betting if self.hand.game.places else len(rounds) - 1
        for index, this_round in enumerate(rounds):
            for seat, cards in this_round.discards.items():
                yield f"{self.tag(seat)} sd {card_names(cards, '')}".rstrip()
            for seat in self.tags:
                if seat in this_round.dealt:
                    yield f"d dh {self.tag(seat)} {card_names(transcript.hole_cards(index, seat), '')}"
            yield from self.boards(range(transcript.table.parallel_boards), [index])
            for action in this_round.actions:
                verb = _VERBS.get(action.name) or f"cbr {self.amount(action.amount)}"
                yield f"{self.tag(action.seat)} {verb}"
            if index == shows_after:
                for seat, shown in transcript.showdown.items():
                    shows = "" if shown is None else card_names(shown, "") or "-"
                    yield f"{self.tag(seat)} sm {shows}".rstrip()
        for run in range(transcript.table.parallel_boards, len(transcript.boards)):
            yield from self.boards([run], range(transcript.first_new_street(run), len(rounds)))

    def tag(self, seat: int) -> str:
        if seat not in self.tags:
            raise self.transcript.cannot_hold("an action by someone who was not dealt in")
        return self.tags[seat]

    def boards(self, boards: Iterable[int], streets: Iterable[int]) -> Iterator[str]:
        for street in streets:
            for board in boards:
                if board < len(self.transcript.boards) and (
                    cards := self.transcript.board_cards(board, street)[1]
                ):
                    yield f"d db {card_names(cards, '')}"

    def setting(self) -> Iterator[tuple[str, str]]:
        hand = self.hand
        for key, text in ("venue", hand.room), ("event", hand.tournament), ("currency", hand.currency):
            if text:
                yield key, toml_value(text)
        for key, text in ("table", hand.table), ("hand", hand.number):
            if text:
                yield key, _label(text)
        yield "seats", toml_value([hand.seats[player.seat].number for player in self.players])
        if hand.table_size:
            yield "seat_count", str(hand.table_size)
        if played := time_played(hand):
            time, has_clock = played
            yield from (("year", str(time.year)), ("month", str(time.month)), ("day", str(time.day)))
            if has_clock:
                yield from (("time", f"{time:%H:%M:%S}"), ("time_zone", toml_value(hand.time_zone)))

    def user_fields(self) -> Iterator[tuple[str, str]]:
        hand, boards = self.hand, self.transcript.table.parallel_boards
        house_rules = json.loads(hand.house_rules or "{}", parse_float=Decimal)
        for key, value in house_rules.items():
            yield key, toml_value(value)
        if self.transcript.table.rake or hand.fees:
            yield "_rake", self.amount(self.transcript.table.rake + hand.fees)
        if hand.tournament:
            yield "_tournament", "true"
        if boards > 1:
            yield "_boards", str(boards)
        if len(self.transcript.boards) > boards:
            yield "_runs", str(len(self.transcript.boards) // boards)
        if hand.bomb_pot:
            yield "_bomb_pot", "true"
        chip = self.transcript.table.rules.chip_unit or hand.chip
        if chip not in (1, unit(hand.scale)) and "_chip_unit" not in house_rules:
            yield "_chip_unit", self.amount(chip)
        if hand.hero != NOBODY and hand.hero in self.tags:
            yield "_hero", toml_value(hand.seats[hand.hero].name)
        if hand.copy_of:
            yield "_copy_of", toml_value(hand.copy_of)
