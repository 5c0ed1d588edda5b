"""beam-c64's other modes beside png2prg 1.12, whose results are in a table beside the pictures."""

import csv
from pathlib import Path

from .c64 import BEAM_C64, Bench
from .measure import Cost, Part, data, report_on, run, total


def compare(scratch: Path, kind: str, command: str, settings: list[str]) -> None:
    folder = data("c64/modes")
    table = csv.DictReader((folder / "png2prg.tsv").read_text().splitlines(), delimiter="\t")
    rows = [row for row in table if row["kind"] == kind]
    bench = Bench(scratch)
    spot = total(bench.spot(picture) for picture in bench.pictures).cpu / len(bench.pictures)
    print(f"png2prg, as recorded: {sum(int(row['zx0']) for row in rows)} bytes"
          + (f", {sum(int(row['characters']) for row in rows)} characters" if kind == "characters" else ""))
    for options in settings:
        cost, reports = Cost(), []
        for row in rows:
            files = (folder / name for name in row["files"].split(","))
            cost += run(BEAM_C64, command, *files, *options.split(), "-o", scratch / "a.json")
            reports.append(report_on("c64", scratch / "a.json"))
        wins = sum(report["packed_bytes"] < int(row["zx0"]) for report, row in zip(reports, rows))
        print(f"{options:16} {sum(report['packed_bytes'] for report in reports)} bytes, smaller on {wins} of {len(rows)}; "
              f"{cost.cpu / len(rows):.2f} CPU s each ({cost.cpu / len(rows) / spot:.1f}x SPOT's)"
              + (f"; {sum(report['characters'] for report in reports)} characters" if kind == "characters" else "")
              + (f"; worst frame {max(report['cycles'] for report in reports)} cycles" if command == "animate" else ""))


EFFORTS = ["--effort fast", "--effort normal"]
PARTS: dict[str, Part] = {
    "characters": lambda scratch: compare(scratch, "characters", "characters", [*EFFORTS, "--fewest"]),
    "interlace": lambda scratch: compare(scratch, "interlace", "interlace", EFFORTS),
    "animation": lambda scratch: compare(scratch, "bitmap animation", "animate", EFFORTS),
}
