"""How long 68000 source is for an assembler that shortens nothing, as Devpac does not and GNU as does."""

import re

NO_EXTENSION = re.compile(r"([ad]\d|sp|sr)([-/][ad]\d)*|-?\((a\d|sp)\)\+?")
QUICK = "moveq addq subq asl asr lsl lsr rol ror".split()
BRANCH = re.compile(r"b(ra|sr|cc|cs|eq|ne|ge|gt|hi|le|ls|lt|mi|pl|vc|vs)")


def instruction_bytes(name, size, operands):
    if BRANCH.fullmatch(name):
        return 2 if size == "s" else 4
    if name.startswith("db"):
        return 4
    count = 4 if name == "movem" else 2
    for operand in operands:
        if operand.startswith("#"):
            count += 0 if name in QUICK else 4 if size == "l" else 2
        elif not NO_EXTENSION.fullmatch(operand):
            count += 2 if operand.endswith(")") else 4
    return count


def lay_out(lines, folder, labels, short_branches, address=0):
    """Fills in the labels' addresses, and the address after each short branch with its target. Stops at bulk data."""
    for line in lines:
        label, name, size, rest = re.match(r"(\w*):?\s*(\w*)\.?(\w?)\s*(\S*)", line.split(";")[0]).groups()
        operands = re.findall(r"(?:\([^)]*\)|[^,])+", rest)
        labels[label] = address
        if name in ("dcb", "incbin"):
            break
        if name == "include" and rest.endswith(".s"):
            address = lay_out((folder / rest).read_text().splitlines(), folder, labels, short_branches, address)
        elif name == "dc":
            address += len(operands) * {"w": 2, "l": 4}[size]
        elif name not in ("", "equ", "include", "xdef", "xref", "ifne", "ifgt", "fail", "endc"):
            address += instruction_bytes(name, size, operands)
            if size == "s":
                short_branches.append((address, rest))
    return address


def unreachable(source, folder):
    """The targets of short branches that are too far, or so near that they cannot be encoded."""
    labels, branches = {}, []
    lay_out(source.splitlines(), folder, labels, branches)
    return [target for after, target in branches if not -128 <= labels[target] - after <= 127 or labels[target] == after]
