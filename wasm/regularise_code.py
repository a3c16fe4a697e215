#!/usr/bin/env python3
"""Makes a WebAssembly module's functions say the same thing in the same bytes, in place, so that gzip finds more repeats.

Usage: regularise_code.py WASM_OPT MODULE
"""
import math
import re
import subprocess
import sys
from pathlib import Path

from module_text import BLOCK_ENDS, BLOCK_PARTS, BLOCK_STARTS, WRITES, Function, Instruction, Module, read, write
from renumber_locals import renumber_locals

FEATURES = ["exception-handling", "simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals",
            "multivalue", "reference-types"]
# These drop the locals that nothing reads any more.
TIDYING = ["--coalesce-locals", "--simplify-locals-nostructure", "--vacuum", "--coalesce-locals", "--vacuum"]
MOST_ZEROS = 300
DATA = re.compile(r'  \(data \(;\d+;\) \(i32.const (\d+)\) "(.*)"\)')

# For each local that is known to hold the sum of another local and a constant, those two.
Sums = dict[str, tuple[str, str]]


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


def drop_unwinding_of_stack(function: Function) -> None:
    """`catch_all` only runs destructors and throws again. They can use the stack below where the thrower left it."""
    for place in reversed([place for place, (operation, _) in enumerate(function.body) if operation == "catch_all"]):
        match function.body[place + 1:place + 3]:
            case [("local.get", _), ("global.set", "0")]:
                del function.body[place + 1:place + 3]


def join_data(module: Module) -> None:
    """A short run of zeros compresses better than the address of what follows it."""
    segments = [found for field in module.fields if isinstance(field, str) and (found := DATA.match(field))]
    joined: list[str] = []
    end = -math.inf
    for segment in segments:
        start, text = int(segment[1]), segment[2]
        if 0 <= start - end <= MOST_ZEROS:
            joined[-1] += "\\00" * (start - end) + text
        else:
            joined.append(f'(data (i32.const {start}) "{text}')
        # Each escape is three characters for one byte.
        end = start + len(text) - 2 * text.count("\\")
    # The segments come last, and so the last one has the module's closing bracket.
    module.fields[-len(segments):] = [*(f'{text}")' for text in joined), ")"]


def optimised(wasm_opt: str, binary: bytes, *passes: str) -> bytes:
    features = [f"--enable-{name}" for name in FEATURES]
    return subprocess.check_output([wasm_opt, *features, *passes, "-", "-o", "-"], input=binary)


def main(wasm_opt: str, file: Path) -> None:
    module = read(file.read_bytes())
    for function in module.functions:
        repeat_sums(function)
        drop_unwinding_of_stack(function)
    tidy = optimised(wasm_opt, write(module), *TIDYING)

    module = read(tidy)
    for function, split in zip(module.functions, read(optimised(wasm_opt, tidy, "--ssa-nomerge")).functions, strict=True):
        drop_alignments(function)
        renumber_locals(function, split)
    join_data(module)
    file.write_bytes(write(module))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
