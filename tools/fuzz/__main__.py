"""Every damaged file must end in a table or in a TiebreakError, and soon."""

import argparse
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

from tools.fuzz.running import file_of, outcome
from tools.fuzz.samples import KINDS

SLOW_SECONDS = 5
ENDINGS = ("ranked", "refused", "crashed", "slow")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.fuzz", description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="of the first run")
    parser.add_argument("--keep", type=Path, help="a folder for the files that fail")
    options = parser.parse_args()
    counts: Counter[tuple[str, str]] = Counter()
    reported = set()
    for seed in range(options.seed, options.seed + options.runs):
        kind, data = file_of(seed)
        start, fault = time.process_time(), ""
        try:
            ending = outcome(data, seed)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            ending, fault = "crashed", f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
            details = "".join(traceback.format_exception(error, limit=-3))
        if not fault and (seconds := time.process_time() - start) > SLOW_SECONDS:
            ending, fault, details = "slow", f"slow {seed}", f"{seconds:.0f} s"
        counts[kind, ending] += 1
        if fault and fault not in reported:
            reported.add(fault)
            print(f"--seed {seed} --runs 1 ({kind}): {details[-1500:]}", flush=True)
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                (options.keep / f"{kind}-{seed}").write_bytes(data)
    print(" " * 12 + "".join(f"{ending:>9}" for ending in ENDINGS))
    for kind in KINDS:
        print(f"{kind:12}" + "".join(f"{counts[kind, ending]:9}" for ending in ENDINGS))
    return bool(reported)


if __name__ == "__main__":
    sys.exit(main())
