"""beam-c64 characters beside png2prg 1.12, whose results are in a table beside the pictures."""

import csv
from pathlib import Path

from .c64 import BEAM_C64, Bench
from .measure import Cost, Part, data, report_on, run, total


def sizes(scratch: Path) -> None:
    folder = data("c64/modes")
    table = csv.DictReader((folder / "png2prg.tsv").read_text().splitlines(), delimiter="\t")
    rows = [row for row in table if row["kind"] == "characters"]
    bench = Bench(scratch)
    spot = total(bench.spot(picture) for picture in bench.pictures).cpu / len(bench.pictures)
    print(f"png2prg, as recorded: {sum(int(row['zx0']) for row in rows)} bytes, "
          f"{sum(int(row['characters']) for row in rows)} characters")
    for options in "--effort fast", "--effort normal", "--fewest":
        cost, characters, wins = Cost(), 0, 0
        for row in rows:
            cost += run(BEAM_C64, "characters", folder / row["files"], *options.split(), "-o", scratch / "a.json")
            report = report_on("c64", scratch / "a.json")
            cost.size += report["packed_bytes"]
            characters += report["characters"]
            wins += report["packed_bytes"] < int(row["zx0"])
        print(f"{options:16} {cost.size} bytes, smaller on {wins} of {len(rows)}; {characters} characters; "
              f"{cost.cpu / len(rows):.2f} CPU s a picture ({cost.cpu / len(rows) / spot:.1f}x SPOT's)")


PARTS: dict[str, Part] = {"sizes": sizes}
