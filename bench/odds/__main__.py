"""Exact odds against icepool's: python -m bench.odds [TEXT IN A ROW'S NAME ...]

Each side starts cold, and is timed in CPU time until it has made the Fraction of every outcome.
Ours also parses any notation, checks its limits and finds the mean within that time.
"""

import sys

from bench.odds import breakdown, contingency, fate, notation, plot_stress
from bench.odds.cold import Row

RUNS = 5
STEADY_MS = 100
"""A side is not run again once it has taken this long in all."""


def measure(row: Row) -> list[float]:
    """Returns our least time and then icepool's, if it is asked. The sides run in turn."""
    sides = [row.ours, row.icepool] if row.icepool else [row.ours]
    times: list[list[float]] = [[] for _ in sides]
    answers = set()
    for _ in range(RUNS):
        for side, so_far in zip(sides, times, strict=True):
            if sum(so_far) < STEADY_MS:
                spent, answer = side.run(compared=row.icepool is not None)
                so_far.append(spent)
                answers.add(answer)
    if len(answers) > 1:
        sys.exit(f"The answers differ for {row.name}.")
    return [min(each) for each in times]


def main(wanted: list[str]) -> None:
    print("| Question | icepool, ms | tableside, ms | Times faster | Goal missed |")
    print("|---|--:|--:|--:|--:|")
    for subject in breakdown, contingency, plot_stress, fate, notation:
        for row in subject.ROWS:
            if wanted and not any(text.lower() in row.name.lower() for text in wanted):
                continue
            match measure(row):
                case [ours, peer]:
                    missed = row.goal if peer / ours < row.goal else ""
                    figures = f"{peer:,.2f} | {ours:,.2f} | {peer / ours:,.1f} | {missed}"
                case [ours]:
                    figures = f"| {ours:,.2f} | |"
            print(f"| {row.name} | {figures} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
