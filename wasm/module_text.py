"""A WebAssembly module as text: its fields, and the instructions of those that are functions."""
import dataclasses
import re
import subprocess

# An operation, and the text of its operands.
Instruction = tuple[str, str]

BLOCK_STARTS = ("block", "loop", "if", "try")
BLOCK_PARTS = ("else", "catch", "catch_all")
BLOCK_ENDS = ("end", "delegate")
WRITES = ("local.set", "local.tee")


@dataclasses.dataclass
class Function:
    head: str
    parameters: list[str]
    locals: list[str]
    body: list[Instruction]

    def __str__(self) -> str:
        return "\n".join([self.head, f"(local {' '.join(self.locals)})", *map(" ".join, self.body), ")\n"])


@dataclasses.dataclass
class Module:
    fields: list[str | Function]

    @property
    def functions(self) -> list[Function]:
        return [field for field in self.fields if isinstance(field, Function)]


def parse_function(text: str) -> Function:
    head, *lines = re.sub(r";; label.*|\(;@\d+;\)", "", text.rstrip()[:-1]).splitlines()
    parameters = re.search(r"\(param ([^)]*)\)", head)
    declared = lines.pop(0).strip(" ()").split()[1:] if lines and "(local " in lines[0] else []
    body = [line.strip().partition(" ")[::2] for line in lines]
    return Function(head, parameters[1].split() if parameters else [], declared, body)


def read_fields(binary: bytes, *options: str) -> list[str]:
    text = subprocess.check_output(["wasm2wat", "--enable-exceptions", *options, "-"], input=binary).decode()
    return re.split(r"\n(?=  \()", text)


def write_fields(fields: list[str]) -> bytes:
    return subprocess.check_output(["wat2wasm", "--enable-exceptions", "-", "--output=-"], input="\n".join(fields).encode())


def read(binary: bytes) -> Module:
    return Module([parse_function(field) if field.startswith("  (func ") else field for field in read_fields(binary)])


def write(module: Module) -> bytes:
    return write_fields([str(field) for field in module.fields])
