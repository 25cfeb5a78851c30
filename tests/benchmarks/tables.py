# SPDX-License-Identifier: GPL-3.0-or-later
"""Markdown tables of figures beside their targets."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def has_target(self) -> bool:
        return self.at_most is not None or self.at_least is not None

    @property
    def missed(self) -> bool:
        return ((self.at_most is not None and self.value > self.at_most)
                or (self.at_least is not None and self.value < self.at_least))

    def __str__(self) -> str:
        digits = 0 if abs(self.value) >= 20 else 2 if self.unit == "×" else 1
        text = f"{self.value:,.{digits}f} {self.unit}".strip()
        return f"**{text}**" if self.missed else text


Cell = str | Figure | tuple[Figure, ...]


class Table:
    """Prints each row as it comes, with a last column that says whether its targets are met."""

    def __init__(self, title: str, headings: Sequence[str]) -> None:
        self.verdicts: list[str] = []
        self._head = (f"\n### {title}\n\n| {' | '.join(headings)} | Result |\n"
                      f"|---|{'--:|' * (len(headings) - 1)}---|\n")

    def add(self, *cells: Cell) -> None:
        groups = [cell if isinstance(cell, tuple) else (cell,) for cell in cells]
        judged = [x for group in groups for x in group if isinstance(x, Figure) and x.has_target]
        verdict = "missed" if any(x.missed for x in judged) else "met" if judged else "–"
        texts = [" / ".join(map(str, group)) or "–" for group in groups]
        print(f"{self._head}| {' | '.join(texts)} | {verdict} |", flush=True)
        self._head = ""
        self.verdicts.append(verdict)
