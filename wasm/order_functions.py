#!/usr/bin/env python3
"""Puts a WebAssembly module's similar functions next to each other, in place: order_functions.py MODULE

gzip looks back only 32 kB for a repeat, and a template's instances are linked far apart. In this order the module
does the same, and the download is about a fifteenth smaller.
"""
import collections
import math
import re
import sys
from pathlib import Path

from module_text import read_fields, write_fields

# A phrase is this many instructions.
PHRASE_LENGTH = 3
# About what fits in gzip's window.
WINDOW_PHRASES = 11000
# A near repeat takes fewer bits, so what is in the last few functions counts twice.
NEAR_PHRASES = 400
# A phrase that more functions have is in the window anyway.
MOST_USERS = 200
# Added to each count of phrases, so that a tiny function does not win by sharing its few.
SMALL_FUNCTION = 30
# The functions that are called most come first, where an index takes one byte. They stay.
SHORT_INDEXES = 128


def phrases_in(function: str) -> list[tuple[str, ...]]:
    # Labels and locals are named by their place in the function, so they say little about its bytes.
    instructions = [re.sub(r"\$[A-Z]\d+|\$[pl](?=\d)", "", line).strip() for line in function.splitlines()[1:]]
    # A set's order would differ from run to run, and with it the rounding of scores.
    return list(dict.fromkeys(zip(*(instructions[start:] for start in range(PHRASE_LENGTH)))))


class Scores:
    """For each function that is yet to be written, how much of it would be a repeat."""

    def __init__(self, functions: list[str]) -> None:
        self.phrases = [phrases_in(function) for function in functions]
        self.users: dict[tuple[str, ...], set[int]] = collections.defaultdict(set)
        for function, phrases in enumerate(self.phrases):
            for phrase in phrases:
                self.users[phrase].add(function)
        # A rare phrase has fewer other chances to be repeated.
        self.worth = {phrase: len(users) ** -0.5 for phrase, users in self.users.items() if len(users) <= MOST_USERS}
        self.shares = [1 / (len(phrases) + SMALL_FUNCTION) for phrases in self.phrases]
        self.scores = [0.0] * len(functions)

    def take_best(self) -> int:
        best = self.scores.index(max(self.scores))
        self.scores[best] = -math.inf
        for phrase in self.phrases[best]:
            self.users[phrase].remove(best)
        return best

    def count(self, phrase: tuple[str, ...], change: int) -> None:
        if phrase in self.worth:
            worth = change * self.worth[phrase]
            for user in self.users[phrase]:
                self.scores[user] += worth * self.shares[user]


class Window:
    """The functions that were written last. It keeps `scores` told of which phrases they have."""

    def __init__(self, scores: Scores, most_phrases: int) -> None:
        self.scores = scores
        self.room = most_phrases
        self.written: collections.deque[int] = collections.deque()
        self.repeats: collections.Counter[tuple[str, ...]] = collections.Counter()

    def add(self, function: int) -> None:
        self.written.append(function)
        self.count(function, +1)
        while self.room < 0 and len(self.written) > 1:
            self.count(self.written.popleft(), -1)

    def count(self, function: int, change: int) -> None:
        self.room -= change * len(self.scores.phrases[function])
        for phrase in self.scores.phrases[function]:
            was_in_window = self.repeats[phrase] > 0
            self.repeats[phrase] += change
            if was_in_window != (self.repeats[phrase] > 0):
                self.scores.count(phrase, change)


def main(file: Path) -> None:
    fields = read_fields(file.read_bytes(), "--generate-names")
    places = [place for place, field in enumerate(fields) if field.startswith("  (func ")][SHORT_INDEXES:]
    functions = [fields[place] for place in places]
    scores = Scores(functions)
    windows = [Window(scores, WINDOW_PHRASES), Window(scores, NEAR_PHRASES)]
    for place in places:
        best = scores.take_best()
        fields[place] = functions[best]
        for window in windows:
            window.add(best)
    file.write_bytes(write_fields(fields))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
