#!/usr/bin/env python3
"""Makes a WebAssembly module's functions say the same thing in the same bytes, in place, so that gzip finds more repeats.

Usage: regularise_code.py WASM_OPT MODULE
"""
import collections
import dataclasses
import re
import subprocess
import sys
from collections.abc import Callable

FEATURES = ["exception-handling", "simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals",
            "multivalue", "reference-types"]
# These drop the locals that nothing reads any more.
TIDYING = ["--coalesce-locals", "--simplify-locals-nostructure", "--vacuum", "--coalesce-locals", "--vacuum"]
# The local that is to point at a function's stack frame. Few functions have more parameters than this.
FRAME_LOCAL = 11

BLOCK_STARTS = ("block", "loop", "if", "try")
BLOCK_PARTS = ("else", "catch", "catch_all")
BLOCK_ENDS = ("end", "delegate")
WRITES = ("local.set", "local.tee")

# An operation, and the text of its operands.
Instruction = tuple[str, str]
# For each local that is known to hold the sum of another local and a constant, those two.
Sums = dict[str, tuple[str, str]]


@dataclasses.dataclass
class Function:
    head: str
    parameters: list[str]
    locals: list[str]
    body: list[Instruction]


def parse(text: str) -> Function:
    head, *lines = re.sub(r"  ;; label.*| \(;@\d+;\)", "", text.rstrip()[:-1]).splitlines()
    parameters = re.search(r"\(param ([^)]*)\)", head)
    declared = lines.pop(0).strip(" ()").split()[1:] if lines and "(local " in lines[0] else []
    body = [line.strip().partition(" ")[::2] for line in lines]
    return Function(head, parameters[1].split() if parameters else [], declared, body)


def show(function: Function) -> str:
    return "\n".join([function.head, f"(local {' '.join(function.locals)})", *map(" ".join, function.body), ")\n"])


def writes_in_blocks(body: list[Instruction]) -> dict[int, set[str]]:
    """The locals that each block writes, by the place at which it starts."""
    writes: dict[int, set[str]] = {}
    open_blocks: list[set[str]] = [set()]
    for place, (operation, operand) in enumerate(body):
        if operation in BLOCK_STARTS:
            open_blocks.append(writes.setdefault(place, set()))
        elif operation in BLOCK_ENDS:
            inner = open_blocks.pop()
            open_blocks[-1].update(inner)
        elif operation in WRITES:
            open_blocks[-1].add(operand)
    return writes


def unaffected(sums: Sums, written: set[str]) -> Sums:
    return {local: terms for local, terms in sums.items() if local not in written and terms[0] not in written}


def after_write(sums: Sums, local: str, before: list[Instruction]) -> Sums:
    sums = unaffected(sums, {local})
    match before:
        case [("local.get" | "local.tee", base), ("i32.const", offset), ("i32.add", _)] if base != local:
            sums[local] = (base, offset)
    return sums


def repeat_sums(function: Function) -> None:
    """Works out an address again at each use. That repeats earlier bytes, which the number of a spare local does not."""
    writes = writes_in_blocks(function.body)
    sums: Sums = {}
    # What holds all through each open block, and so wherever a branch or an exception lands.
    lasting: list[Sums] = []
    body: list[Instruction] = []
    for place, (operation, operand) in enumerate(function.body):
        if operation == "local.get" and operand in sums:
            base, offset = sums[operand]
            body += [("local.get", base), ("i32.const", offset), ("i32.add", "")]
            continue
        if operation in BLOCK_STARTS:
            lasting.append(unaffected(sums, writes[place]))
        if operation == "loop" or operation in BLOCK_PARTS:
            sums = lasting[-1]
        elif operation in BLOCK_ENDS:
            sums = lasting.pop()
        elif operation in WRITES:
            sums = after_write(sums, operand, body[-3:])
        body.append((operation, operand))
    function.body = body


def drop_alignments(function: Function) -> None:
    """They are only hints, and an access does the same with a wrong one."""
    function.body = [(operation, re.sub(r"align=\d+", "", operands) if "align" in operands else operands)
                     for operation, operands in function.body]


def frame_local(function: Function) -> int | None:
    for place in range(len(function.body)):
        match function.body[place:place + 4]:
            case [("global.get", "0"), ("i32.const", _), ("i32.sub" | "i32.add", _), ("local.tee", local)]:
                return int(local)
    return None


def renumber_locals(function: Function) -> None:
    """Gives the frame's pointer one number in all functions, and the smallest numbers to the locals used most."""
    types = function.parameters + function.locals
    first = len(function.parameters)
    uses = collections.Counter(int(operand) for operation, operand in function.body if operation.startswith("local."))
    frame = frame_local(function)
    order: list[int | None] = sorted((local for local in uses if local >= first and local != frame),
                                     key=lambda local: (types[local], -uses[local]))
    if frame is not None and frame >= first:
        place = max(FRAME_LOCAL - first, 0)
        order += [None] * (place - len(order))
        order.insert(place, frame)
    numbers = {str(local): str(number) for number, local in enumerate(order, first)}
    function.locals = ["i32" if local is None else types[local] for local in order]
    function.body = [(operation, numbers.get(operand, operand) if operation.startswith("local.") else operand)
                     for operation, operand in function.body]


def rewrite(module: str, *steps: Callable[[Function], None]) -> None:
    text = subprocess.check_output(["wasm2wat", "--enable-exceptions", module], text=True)
    fields = re.split(r"^(?=  \()", text, flags=re.MULTILINE)
    for place, field in enumerate(fields):
        if field.startswith("  (func "):
            function = parse(field)
            for step in steps:
                step(function)
            fields[place] = show(function)
    subprocess.run(["wat2wasm", "--enable-exceptions", "-", "-o", module], input="".join(fields), text=True, check=True)


def main(wasm_opt: str, module: str) -> None:
    rewrite(module, repeat_sums)
    subprocess.run([wasm_opt, *(f"--enable-{name}" for name in FEATURES), *TIDYING, module, "-o", module], check=True)
    rewrite(module, drop_alignments, renumber_locals)


if __name__ == "__main__":
    main(*sys.argv[1:])
