"""Computer players, ours and your own. A bot sees one seat's view and nothing else."""

from cardlib.bots.choosing import BotError, Player, choose
from cardlib.bots.comparing import compare
from cardlib.bots.playing import decisions, play_out
from cardlib.game import Choice

__all__ = ["BotError", "Choice", "Player", "choose", "compare", "decisions", "play_out"]
