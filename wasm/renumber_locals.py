"""Gives locals that play the same part the same number in every function."""
import collections

from module_text import BLOCK_ENDS, BLOCK_PARTS, BLOCK_STARTS, WRITES, Function

# The local that is to point at a function's stack frame. Few functions have more parameters than this.
FRAME_LOCAL = 11
# These take values that are soon done with.
SCRATCH_LOCALS = (10, 9, 8)
# Soon is within this many instructions.
SHORT_LIFE = 60


def frame_local(function: Function) -> int | None:
    for place, instruction in enumerate(function.body):
        if instruction == ("global.get", "0"):
            match function.body[place + 1:place + 4]:
                case [("i32.const", _), ("i32.sub" | "i32.add", _), ("local.tee", local)]:
                    return int(local)
    return None


def places_of_locals(function: Function) -> dict[int, list[int]]:
    places = collections.defaultdict(list)
    for place, (operation, operand) in enumerate(function.body):
        if operation.startswith("local."):
            places[int(operand)].append(place)
    return places


def runs_from_its_start(operations: list[str]) -> bool:
    """Whether the only way to any of these operations is through the first, and none can be reached again from a later one."""
    depth = 0
    for operation in operations:
        if operation == "loop" or (depth == 0 and operation in BLOCK_PARTS + BLOCK_ENDS):
            return False
        depth += (operation in BLOCK_STARTS) - (operation in BLOCK_ENDS)
    return True


def short_lives(function: Function, split: Function) -> list[list[int]]:
    """For each integer that is soon done with, the places at which it is written and then used.

    `split` is `function` with a new local for each write that shares no reader with another.
    """
    operations = [operation for operation, _ in function.body]
    if operations != [operation for operation, _ in split.body]:
        return []
    types = split.parameters + split.locals
    frame = frame_local(split)
    return [places for local, places in places_of_locals(split).items()
            if local != frame and types[local] == "i32" and places[-1] - places[0] <= SHORT_LIFE
            and operations[places[0]] in WRITES and runs_from_its_start(operations[places[0]:places[-1]])]


def choose_scratch(function: Function, split: Function) -> dict[int, int]:
    """The scratch local that the instruction at each of some places is to use."""
    busy_until = {local: -1 for local in SCRATCH_LOCALS if local >= len(function.parameters)}
    chosen: dict[int, int] = {}
    for places in sorted(short_lives(function, split), key=lambda places: places[-1]):
        free = next((local for local, end in busy_until.items() if end < places[0]), None)
        if free is not None:
            busy_until[free] = places[-1]
            chosen.update(dict.fromkeys(places, free))
    return chosen


def renumber_locals(function: Function, split: Function) -> None:
    """The locals that play no such part get the numbers that are left, the smallest for those used most."""
    types = function.parameters + function.locals
    first = len(function.parameters)
    numbers = choose_scratch(function, split)
    new_types = dict.fromkeys(numbers.values(), "i32")
    rest = {local: [place for place in places if place not in numbers] for local, places in places_of_locals(function).items()}
    frame = frame_local(function)
    if frame is not None and frame >= first:
        number = max(FRAME_LOCAL, first)
        new_types[number] = "i32"
        numbers.update(dict.fromkeys(rest.pop(frame), number))

    number = first
    for local in sorted(rest, key=lambda local: (types[local], -len(rest[local]))):
        if local >= first and rest[local]:
            while number in new_types:
                number += 1
            new_types[number] = types[local]
            numbers.update(dict.fromkeys(rest[local], number))

    function.locals = [new_types.get(number, "i32") for number in range(first, max(new_types, default=-1) + 1)]
    for place, number in numbers.items():
        function.body[place] = (function.body[place][0], str(number))
