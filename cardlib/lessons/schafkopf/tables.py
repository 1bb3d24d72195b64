"""The named tables of free play, the single switches, and an evening at one of them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from cardlib.game.dealing import fresh_seed
from cardlib.games.schafkopf import Match, Rules, Tariff, deal
from cardlib.games.schafkopf.auction import bids_in_use
from cardlib.games.schafkopf.bots.bidding import judge
from cardlib.games.schafkopf.contracts import AFTER_FOUR_PASSES
from cardlib.lessons.schafkopf.stage import SchafkopfStage
from cardlib.message import BadInput, Message, quoted
from cardlib.teaching.scene.parts import Options, Setting
from cardlib.teaching.scene.settings import levels
from cardlib.teaching.table.play import Opponents, Play, start_match

SWITCHES = tuple(each.name for each in fields(Rules) if each.default is False)
AIDS = ("ladder", "sorted_hand", "counted", "helps")
NAMES = ("", "Resi", "Sepp", "Vroni")
ENDLESS = 0
USUAL_LENGTH = 8  # of an evening, in deals


def table_rules(text: str | None) -> Rules:
    """From switches such as "kontra, ramsch". Any text, even an empty one, brings a tariff."""
    if text is None:
        return Rules()
    chosen: dict[str, Any] = {}
    for word in text.lower().replace(",", " ").split():
        if word not in (known := (*SWITCHES, *AFTER_FOUR_PASSES)):
            raise BadInput(Message("input.one_of", text=quoted(word), known=known))
        chosen |= {word: True} if word in SWITCHES else {"all_pass": word}
    return Rules(Tariff(), **chosen)


TABLES = {
    "beginner": Rules(),
    "pub": table_rules("spoken_auction, kontra, legen, ramsch, hochzeit, tout"),
    "tournament": table_rules("spoken_auction, stock"),
    "short": table_rules("short, spoken_auction, kontra, legen, ramsch, house_contracts"),
}


def _named(name: str, *values: str) -> Options:
    return {value: Message(f"{name}.{value}") for value in values}


def evening_settings(table: str, aids: bool) -> list[Setting]:
    if table not in TABLES:
        raise BadInput(Message("input.one_of", text=quoted(table), known=tuple(TABLES)))
    lengths: Options = {4: 4, 8: 8, 16: 16, 32: 32, ENDLESS: Message("evening.endless")}
    return [
        Setting("table", _named("named_table", *TABLES), table),
        Setting("deals", lengths, USUAL_LENGTH, formerly=str(ENDLESS)),
        levels("steady", "strong", "beginner"),
        *(Setting(name, default=aids, group="aids") for name in AIDS),
        *(Setting(name, group="further_rules") for name in ("tariff", *SWITCHES)),
        Setting("all_pass", _named("all_pass", "usual", *AFTER_FOUR_PASSES), group="further_rules"),
    ]


def without_rules(settings: list[Setting]) -> list[Setting]:
    return [each for each in settings if each.name != "table" and each.group != "further_rules"]


def evening_seed(values: Mapping[str, object]) -> int:
    """At the beginner's table, one with something to play in each deal of a usual evening."""
    seeds = iter(fresh_seed, None)
    if values["table"] != "beginner" or values["short"]:
        return next(seeds)
    return next(s for s in seeds if all(_is_bid(s, number) for number in range(USUAL_LENGTH)))


def _is_bid(seed: int, number: int) -> bool:
    """In the first round a bot must hold the bid, since a beginner may not dare yet."""
    hands = deal(f"{seed}/{number}", forehand=number % 4).hands
    bidders = hands[1:] if number < 4 else hands
    return any(judge(hand, bid)[0] for bid in bids_in_use(Rules()) for hand in bidders)


def start_evening(
    seed: int, table: str, deals: int, level: Opponents, tariff: bool, all_pass: str, **ticks: bool
) -> Play:
    """The switches add to the table's own rules."""
    added: dict[str, Any] = {name: True for name in SWITCHES if ticks[name]}
    added |= {"tariff": Tariff()} if tariff else {}
    added |= {} if all_pass == "usual" else {"all_pass": all_pass}
    rules = replace(TABLES[table], **added)
    return start_with_rules(rules, seed, deals, level, **ticks)


def start_with_rules(rules: Rules, seed: int, deals: int, level: Opponents, **ticks: bool) -> Play:
    match = Match(rules, deals=deals or None)
    stage = SchafkopfStage(NAMES, *(ticks[name] for name in AIDS))
    return start_match(stage, match, seed, level)
