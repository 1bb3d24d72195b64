"""The arguments that many cells share, explained once. Each cell's docstring gets its own."""

from __future__ import annotations

from inspect import cleandoc, isfunction, signature

SHARED = {
    "aid": "False hides the supports, such as the order of the cards or the contract's rule",
    "bots": "a level or a function as in `bots.choose`, or a list of them from the left on",
    "cards": 'codes or names, such as "EO H10 Gras Sau"',
    "contract": "any name of it, in either language",
    "dealer": "the seat that deals; the learner is 0, and seats count clockwise",
    "declarer": "the seat that chose the contract; the learner is 0, West 1, North 2 and East 3",
    "forehand": "the seat that speaks and leads first; the learner is 0, and West is 1",
    "hand": 'the learner\'s cards, as codes or names: "EO H10 Gras Sau"',
    "hands": "the cards of each seat, clockwise from the learner's",
    "leader": "the seat that leads; the learner is 0, and seats count clockwise",
    "moves": "the moves in order, as a list or one text with commas",
    "notes": 'your text by step, as in {2: "Why {EO}?"}; each may be a dict by language',
    "piles": "Snack's other cards, in the order of drawing",
    "players": "the number of seats",
    "points": "the card points of the declaring side",
    "rules": "the game's `Rules(…)`",
    "seed": "a number that fixes the cards",
    "skill": 'the topic that it counts for, in progress and for the teacher, such as "trumps"',
    "trick": "the cards of the trick, in the order of play",
    "tricks": "how many the declaring side took",
}


def explain_arguments(lesson: type) -> None:
    """Adds a line for each shared argument that a cell's own words do not explain."""
    for name, cell in vars(lesson).items():
        if isfunction(cell) and cell.__doc__ and not name.startswith("_"):
            words, mark, example = cleandoc(cell.__doc__).partition("\n\n>>>")
            unsaid = (each for each in signature(cell).parameters if f"`{each}`" not in words)
            if lines := [f"`{each}`: {SHARED[each]}" for each in unsaid if each in SHARED]:
                cell.__doc__ = words + "\n\n" + "\n".join(lines) + mark + example
